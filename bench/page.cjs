// usage: node bench/page.cjs RULES PACK
// Times a playtest page in Chromium: its making, its start, and its moves. Then it times the same
// moves on an ordinary page, whose searches run meanwhile. It needs the engine, and playwright-core
// on NODE_PATH; $CHROMIUM names the browser.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [rules, pack] = process.argv.slice(2);
const COMMAND = path.join(__dirname, "../bin/gridpuzzle");
// The keys for moves, and restarts lest the player be stuck.
const KEYS = [..."ddwdwwdsdrwwaawasarwdwdddrawawaasrssddsaawr"];

// Runs in the page. Notes when the board is first ready.
function watchStart() {
  const options = { subtree: true, attributeFilter: ["aria-busy"] };
  new MutationObserver(() => {
    if (document.querySelector("#board[aria-busy=false]")) window.readyAt ??= performance.now();
  }).observe(document, options);
}

// Runs in the page. Gives the milliseconds from a key until its move is on show.
async function timeKey(key) {
  const board = document.getElementById("board");
  const began = performance.now();
  board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  if (board.ariaBusy !== "true") return undefined;
  await new Promise((resolve) => {
    new MutationObserver(resolve).observe(board, { attributeFilter: ["aria-busy"] });
  });
  return performance.now() - began;
}

async function timeMoves(page) {
  const times = [];
  for (let index = 0; index < (await page.locator("#level option").count()); index++) {
    await page.evaluate((number) => (location.hash = number), index + 1);
    await page.locator(`#place:text-matches("^(✓ )?${index + 1} ")`).waitFor({ state: "attached" });
    for (const key of KEYS) times.push(await page.evaluate(timeKey, key));
  }
  return times.filter((time) => time !== undefined).sort((a, b) => a - b);
}

async function measure(browser, file, flags) {
  const began = performance.now();
  spawnSync(COMMAND, ["html", "--rules", rules, pack, "-o", file, ...flags]);
  const making = performance.now() - began;
  const page = await browser.newPage({ offline: true });
  await page.addInitScript(watchStart);
  await page.goto(pathToFileURL(file).href);
  const start = await (await page.waitForFunction(() => window.readyAt)).jsonValue();
  const times = await timeMoves(page);
  const at = (share) => times[Math.floor(share * (times.length - 1))]?.toFixed(1);
  console.log(`html ${flags.join(" ")}`);
  console.log(`  made in ${making.toFixed(0)} ms, ${fs.statSync(file).size} bytes`);
  console.log(`  starts in ${start.toFixed(0)} ms`);
  console.log(`  ${times.length} new positions: median ${at(0.5)} ms, 95% within ${at(0.95)} ms`);
  await page.close();
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gridpuzzle-bench-"));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    await measure(browser, path.join(folder, "playtest.html"), ["--playtest"]);
    await measure(browser, path.join(folder, "hints.html"), ["--max-states", "1"]);
  } finally {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
  }
}

main();
