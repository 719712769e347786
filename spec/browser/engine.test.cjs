// What only a page that runs the rules can do.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { lines, play, ruleFile, visit } = require("./visit.cjs");

// A count that wins so far off that no search here finds the way.
const endless = (more = "") =>
  ruleFile(`return require("gridpuzzle").define {
    start = function() return 0 end,
    moves = function() return { "add", "take", "leap" } end,
    apply = function(at, move)
      ${more}
      if move == "leap" then return at * 10 end
      return at + (move == "add" and 1 or -1)
    end,
    won = function(at) return at == 100000000000000000 end,
    draw = function(at) return "at " .. at end,
  }`);

const untilItSays = ({ page }, text) => page.locator("#status", { hasText: text }).waitFor();

test("moves go on, in order, while a search runs", async (t) => {
  const words = ["html", "--rules", endless(), "--playtest", "-"];
  const page = await visit(t, words, ".");
  await page.page.evaluate(() => {
    for (const key of "1333332z2") {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  assert.equal(await page.text("board"), "at 99999");
  await page.reopenUnfinished(["html", "--rules", endless(), "--max-states", "9", "-"], ".");
  await page.page.keyboard.press("h");
  await untilItSays(page, "Looking for a hint");
  await page.page.keyboard.press("2");
  await untilItSays(page, "1 move");
  assert.equal(await page.page.getAttribute("#hint", "aria-busy"), "true");
});

test("a level's own solution gives hints, and is not called shortest", async (t) => {
  const page = await play(t, "tilt", "GO");
  const pack = lines(".", `solution: add${" leap".repeat(17)}`);
  await page.reopenUnfinished(["html", "--rules", endless(), "--max-states", "9", "-"], pack);
  await page.page.keyboard.press("1");
  await page.page.keyboard.press("h");
  await untilItSays(page, "Hint: leap You can win in 17 moves from here");
  await untilItSays(page, "There may be a better way.");
  await page.page.keyboard.press("2");
  await page.page.keyboard.press("2");
  await page.page.keyboard.press("h");
  await untilItSays(page, /A solution is known from/);
  await page.page.click("#watch-mode");
  await untilItSays(page, "Best solution known");
});

test("an error in a rule names its file and line, and play goes on", async (t) => {
  const rules = endless(`if at == 1000000000 then error "too far" end`);
  const page = await visit(t, ["html", "--rules", rules, "--playtest", "-"], ".");
  await page.press("1 3 3 3 3 3 3 3 3 3");
  assert.match(await page.text("detail"), /^\.\/rules\.lua:5: too far/);
  await page.press("1");
  assert.equal(await page.text("board"), "at 100000001");
});

test("controls and a board that only later positions need appear there", async (t) => {
  const rules = ruleFile(`return require("gridpuzzle").define {
    start = function() return 0 end,
    moves = function(at) return at < 300 and { "on" } or { "finish" } end,
    apply = function(at) return at + 1 end,
    won = function(at) return at == 301 end,
    draw = function(at) return at < 300 and "#@\\n##" or "#@\\n##\\n##" end,
  }`);
  const page = await visit(t, ["html", "--rules", rules, "--playtest", "-"], ".");
  const size = () => page.page.getAttribute("#board svg", "viewBox");
  const small = await size();
  await page.page.evaluate(() => {
    for (let move = 0; move < 300; move++) document.querySelector("#choices button").click();
  });
  await page.says("300 moves");
  assert.notEqual(await size(), small);
  await page.push("finish");
  await page.says("Won in 301 moves");
});
