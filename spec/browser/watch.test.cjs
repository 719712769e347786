const assert = require("node:assert/strict");
const { test } = require("node:test");
const { play, visit } = require("./visit.cjs");

const MARBLES = "######\n#R...#\n####.#\n#B.#O#\n######\n";

const untilItSays = ({ page }, headline) =>
  page.locator("#headline", { hasText: headline }).waitFor();

test("the solution plays to its end, and steps either way", async (t) => {
  const page = await play(t, "marbles", MARBLES);
  await page.push("Solution");
  await untilItSays(page, "Won in 2 moves");
  assert.equal(await page.pieces(), "B4,3");
  await page.press("L");
  await page.says("Move 1 of 2");
  assert.equal(await page.pieces(), "B4,3 R2,5");
  await page.push("To the start");
  assert.equal(await page.pieces(), "B4,2 R2,2");
  await page.push("Step forward");
  await page.says("Move 1 of 2");
});

test("a paused solution waits", async (t) => {
  const page = await play(t, "marbles", MARBLES);
  await page.page.clock.install();
  await page.page.clock.pauseAt(Date.now() + 60000);
  await page.push("Solution");
  await page.push("Pause");
  await page.page.clock.runFor(10000);
  await page.says("Shortest solution");
  await page.press("Space");
  await page.page.clock.runFor(10000);
  await page.says("Won in 2 moves");
});

test("a piece glides round a mirror's corner, unless motion is unwelcome", async (t) => {
  const corners = async (settings) => {
    const { page } = await play(t, "gadgets", "R.\\\n##.\nB#.\nO##\n", "desktop", settings);
    return page.evaluate(() => {
      document.querySelector("[data-heading=R]").click();
      const [animation] = document.getAnimations();
      return animation?.effect.getKeyframes().map(({ transform }) => transform.match(/\d+/g));
    });
  };
  const waypoints = (await corners({})).map(([x, y]) => `${y / 100},${x / 100}`);
  assert.deepEqual([...new Set(waypoints)], ["1,1", "1,3", "3,3"]);
  assert.equal(await corners({ reducedMotion: "reduce" }), undefined);
});

test("a level that is too large has its replay alone, and says so", async (t) => {
  const page = await visit(
    t,
    ["html", "--rules", "marbles", "--map", "--max-playable", "2", "-"],
    MARBLES,
  );
  assert.match(await page.text("remark"), /too large to play here, so it has its replay alone/);
  assert.equal(await page.page.isVisible("#hint"), false);
  await page.press("End");
  await page.says("Won in 2 moves");
});

test("a level that cannot be won says so", async (t) => {
  const page = await play(t, "marbles", "R#O\nB##\n");
  await page.says("No solution");
});

test("a snake's game is replayed to its crash", async (t) => {
  const page = await visit(t, ["trace", "snake"], "40 1 1 2 1 30 D");
  assert.equal(await page.page.locator("#board .leaf").count(), 1);
  await page.press("R");
  assert.match(await page.text("detail"), /eats an apple/);
  assert.equal(await page.page.locator("#board .leaf").count(), 0);
  await page.press("End");
  assert.match(await page.text("detail"), /^Second 70: it moves down, into the wall/);
  assert.equal(await page.text("flags"), "rows 17 to 40 of 40");
  assert.equal(await page.page.locator("#board .cross").count(), 1);
});

test("a search of tiles shows what it rejects, and the path that it finds", async (t) => {
  const page = await visit(t, ["trace", "tiles", "--search"], "2 1 2 5 3 2 5", "phone");
  await page.push("Step forward");
  assert.match(await page.text("detail"), /^Reject tile 2 from tile 1/);
  assert.equal(await page.page.locator("#board .cross").count(), 1);
  await page.press("End");
  const path = await page.page.locator("#board .domino.path .number").allTextContents();
  assert.deepEqual(path, ["1", "3"]);
});

test("the numbers of a large wall's tiles can be read on a phone", async (t) => {
  const { page } = await visit(t, ["trace", "tiles"], `30${" 1 1".repeat(885)}`, "phone");
  const pixels = await page.$eval(
    "#board .domino .number",
    (number) => parseFloat(getComputedStyle(number).fontSize) * number.getScreenCTM().d,
  );
  assert.ok(pixels >= 11, `${pixels} px`);
});

test("a search of marbles shows each position that it visits, and crosses out the rest", async (t) => {
  const page = await visit(
    t,
    ["trace", "marbles", "--search"],
    "5 6 ###### #R...# #.##.# #B.#O# ######",
  );
  const [visits, rejected] = [[], []];
  for (let step = 0; !/^Won/.test(await page.text("detail")); step++) {
    const told = (await page.text("detail")).match(/red is on \((.*?)\), blue is on \((.*?)\)/);
    const isSeenBefore = /seen before/.test(await page.text("detail"));
    const crosses = await page.page.locator("#board .cross").count();
    if (isSeenBefore) rejected.push(crosses);
    if (told) assert.equal(crosses, 0);
    if (told) visits.push([await page.pieces(), `B${told[2]} R${told[1]}`]);
    assert.ok(step < 50);
    await page.press("R");
  }
  assert.ok(visits.length > 2);
  assert.ok(rejected.length > 0 && !rejected.includes(0));
  for (const [seen, told] of visits) assert.equal(seen, told);
  assert.equal(await page.pieces(), "B4,3");
});
