// What a browser keeps, across windows, changes of rules and releases.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Visit, lines, play, ruleFile, visit } = require("./visit.cjs");
// Recorded in Chromium from pages of that release: what they stored, and what they then showed.
const STORED = require("./stored-by-0.2.0.json");

const ticks = ({ page }) => page.locator("#level option").allTextContents();

async function visitWith(t, storage, { words, pack }) {
  const page = await visit(t, ["html", ...words, "-"], pack);
  await page.page.evaluate((entries) => Object.assign(localStorage, entries), storage);
  await page.reopen(["html", ...words, "-"], pack);
  return page;
}

// One browser has played all the packs.
const everything = Object.assign({}, ...STORED.map(({ storage }) => storage));

for (const stored of STORED) {
  test(`the wins that 0.2.0 kept for ${stored.words[1]} still show`, async (t) => {
    const page = await visitWith(t, everything, stored);
    assert.equal(await page.text("progress"), stored.progress);
    assert.deepEqual(await ticks(page), stored.levels);
    const kept = await page.page.evaluate(() => ({ ...localStorage }));
    assert.deepEqual({ ...kept, ...everything }, kept);
  });
}

test("the best, the attempt and what can be undone come from 0.2.0 too, once", async (t) => {
  const page = await visitWith(t, STORED[0].storage, STORED[0]);
  await page.page.selectOption("#level", { index: 3 });
  await page.says("2 moves");
  await page.page.selectOption("#level", { index: 0 });
  await page.says("Won in 2 moves");
  await page.press("Escape z z z");
  await page.says("Won in 4 moves");
  await page.push("Results");
  assert.match(await page.page.innerText("#scores tbody tr"), /^1\. Corner\s+2\s+2\s/);
  page.page.on("dialog", (dialog) => dialog.accept());
  await page.push("Start afresh");
  await page.page.reload();
  assert.equal(await page.text("progress"), "0 of 4 levels won");
});

test("a playtest's log comes from 0.2.0 whole", async (t) => {
  const page = await visitWith(t, STORED[1].storage, STORED[1]);
  const old = Object.values(STORED[1].storage)
    .map(JSON.parse)
    .find(({ best }) => best);
  await page.push("Play log");
  const log = await page.page.inputValue("#log");
  assert.ok(log.includes(`won in 2 moves\n  ${old.moves} moves, 0 undos, 0 restarts`), log);
  assert.ok(log.includes(old.events.join(" ")), log);
});

test("a win counts under changed rules just if its moves still win", async (t) => {
  const rulesWith = (cell) =>
    ruleFile(`return require("gridpuzzle").rules("tilt"):with { cells = { s = "${cell}" } }`);
  const pack = lines("G.O", "", "GsO");
  const page = await play(t, rulesWith("pass"), pack);
  await page.press("R Enter R");
  await page.reopen(["html", "--rules", rulesWith("stop"), "-"], pack);
  await page.says("1 move");
  assert.deepEqual(await ticks(page), ["✓ 1. Level 1", "2. Level 2"]);
  await page.reopen(["html", "--rules", rulesWith("pass"), "-"], pack);
  assert.equal(await page.text("progress"), "2 of 2 levels won");
});

test("two windows on one level keep their own moves, and share their wins", async (t) => {
  const pack = lines("######", "#    #", "#@$ .#", "#    #", "######", "", "#@$.#");
  const first = await play(t, "sokoban", pack);
  const second = new Visit(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  await second.settle();
  await first.press("R");
  await second.press("U R");
  await first.says("1 move");
  await first.press("R");
  await first.says("Won in 2 moves");
  await second.page.locator("#progress", { hasText: "1 of 2" }).waitFor();
  await second.press("R");
  await second.says("3 moves");
  await second.page.reload();
  assert.equal(await second.text("progress"), "1 of 2 levels won");
});
