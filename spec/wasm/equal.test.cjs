// Holds the engine's answers equal to the native library's, on every example level.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { gunzipSync } = require("node:zlib");

const ROOT = path.join(__dirname, "../..");
const BUILD = process.env.GRIDPUZZLE_BUILD ?? "build";

function run(program, words, input) {
  const paths = { LUA_PATH_5_4: "lua/?.lua;lua/?/init.lua", LUA_CPATH_5_4: `${BUILD}/?.so` };
  const env = program === "lua5.4" ? { ...process.env, ...paths } : process.env;
  return String(execFileSync(program, words, { cwd: ROOT, env, input, stdio: "pipe" }));
}

// Runs a page's worker in this process.
function startEngine({ script, wasm, archive }) {
  const unpack = (part) => gunzipSync(Buffer.from(part, "base64"));
  const worker = { location: { href: "blob:" } };
  new Function("self", String(unpack(script)))(worker);
  worker.onmessage({ data: { wasm: unpack(wasm), archive: unpack(archive) } });
  return async (request) => {
    const reply = await new Promise((resolve) => {
      worker.postMessage = resolve;
      worker.onmessage({ data: JSON.stringify(request) });
    });
    assert.equal(reply.failure, undefined);
    const answer = JSON.parse(reply.text);
    assert.equal(answer.error, undefined);
    return answer;
  };
}

function askNatively(requests) {
  const serve = `local answer = require "gridpuzzle.page.live.worker"
    for line in io.lines() do print(answer(line)) end`;
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  return run("lua5.4", ["-e", serve], input).trim().split("\n").map(JSON.parse);
}

function* examples() {
  const packsIn = (folder) =>
    fs.readdirSync(path.join(ROOT, folder)).flatMap((name) => name.match(/.*(?=\.txt$)/) ?? []);
  for (const name of packsIn("examples/levels")) yield [name, `examples/levels/${name}.txt`];
  for (const name of packsIn("examples/rules")) {
    yield [`examples/rules/${name}.lua`, `examples/rules/${name}.txt`];
  }
  yield ["gadgets", "examples/campaign.txt"];
}

for (const [rules, pack] of examples()) {
  test(`the engine plays and solves ${pack} as the native library does`, async () => {
    const page = run("bin/gridpuzzle", ["html", "--rules", rules, pack]);
    const data = JSON.parse(page.match(/<script id="data".*?>(.*?)<\/script>/)[1]);
    const ask = startEngine(data.engine);
    const [requests, answers] = [[], []];
    for (const { name, level, outlook } of data.levels) {
      const id = JSON.stringify({ level });
      for (const request of [
        { kind: "open", game: name, level: id, rules: data.rules },
        { kind: "play", game: name, from: 1, moves: outlook.moves ?? [] },
      ]) {
        requests.push(request);
        answers.push(await ask(request));
      }
      let found;
      do found = await ask({ kind: "solve", asker: 1, level: id, moves: [] });
      while (!found.done);
      const summary = ({ status, moves, cost, shortest }) => [
        status,
        cost ?? moves?.length,
        shortest,
      ];
      assert.deepEqual(summary(found), summary(outlook), name);
    }
    assert.deepEqual(answers, askNatively(requests));
  });
}
