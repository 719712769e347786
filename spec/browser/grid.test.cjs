const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { lines, ownRules, play } = require("./visit.cjs");

const SNAKE = lines(">@.*", "....", "*...");
const TILES = lines("122334", ".2233.", "115536");
const BLOCKS = lines("ABB.", "#B..", "C...", "goal: 3 4");
const PEGS = lines("o..", "oo.", "...");
const BIRDS = lines("......E", ">R>G..F", "###.###", "#######");

const spine = ({ page }) => page.getAttribute(".pieces .scales", "d");

// For each piece that is moving, the cells that it passes.
const waypoints = ({ page }, selector) =>
  page.evaluate((button) => {
    document.querySelector(button).click();
    const moving = document
      .getAnimations()
      .filter(({ effect }) => effect.target.matches(".pieces > *"));
    const cellOf = ({ transform }) => {
      const { e, f } = new DOMMatrix(transform);
      return transform ? `${f / 100},${e / 100}` : [];
    };
    const ways = moving.map(({ effect }) => [...new Set(effect.getKeyframes().flatMap(cellOf))]);
    return ways.map((way) => way.join(" ")).filter(Boolean);
  }, selector);

test("a snake is one body, which crawls, grows and shrinks again", async (t) => {
  const page = await play(t, "snake", SNAKE);
  await page.press("R R D");
  assert.equal(await page.pieces(), "2,4 3,1");
  assert.equal(await spine(page), "M0 0h0L0 -100L-100 -100");
  await page.press("U");
  await page.says("Not allowed");
  await page.press("z z");
  assert.equal(await page.pieces(), "1,3 1,4 3,1");
  assert.equal(await spine(page), "M0 0h0L-100 0");
});

test("a bird steps and then falls", async (t) => {
  const page = await play(t, "snakebird", lines("E...", ">R..", "#...", "#...", "####"));
  assert.deepEqual(await waypoints(page, "[data-heading=R]"), ["2,3 4,3"]);
  assert.equal(await page.pieces(), "4,3");
});

test("a block is one shape, and goes round what is in its way", async (t) => {
  const page = await play(t, "blocks", lines("A.BB", "#..B", "goal: 2 3"));
  assert.equal(await page.page.locator(".pieces .body").count(), 2);
  await page.press("h");
  await page.says("Hint: block A right, then down, then right");
  assert.deepEqual(await waypoints(page, "button.hinted"), ["1,1 1,2 2,2 2,3"]);
  await page.says("Won in 1 move");
});

test("the keyboard steers on bricks, nudges blocks, jumps pegs and changes birds", async (t) => {
  const tiles = await play(t, "tiles", TILES);
  assert.equal(await tiles.page.locator("#board .pip").count(), 46);
  await tiles.press("R x");
  assert.equal(await tiles.pieces(), "2,2");
  await tiles.press("e c q");
  await tiles.says("5 moves");
  assert.equal(await tiles.pieces(), "1,3");
  const blocks = await play(t, "blocks", BLOCKS);
  await blocks.press("Space R D");
  await blocks.says("1 move");
  assert.equal(await blocks.pieces(), "2,3 3,1 A1,1");
  const pegs = await play(t, "peg", PEGS);
  await pegs.press("Space D");
  assert.equal(await pegs.pieces(), "2,2 3,1");
  const birds = await play(t, "snakebird", BIRDS);
  await birds.press("Space R");
  assert.equal(await birds.pieces(), "2,2 2,5 2,7");
});

for (const device of ["desktop", "phone"]) {
  test(`a pointer on a ${device} plays snake, tiles, blocks, peg and snakebird`, async (t) => {
    const snake = await play(t, "snake", SNAKE, device);
    await snake.tap([3, 2]);
    await snake.drag([1, 1], [1, 3]);
    assert.equal(await snake.pieces(), "1,4 2,3 3,1");
    const tiles = await play(t, "tiles", TILES, device);
    await tiles.tap([2, 3]);
    await tiles.drag([3, 4], [2, 3]);
    await tiles.tap([1, 3]);
    await tiles.says("3 moves");
    assert.equal(await tiles.pieces(), "1,3");
    const blocks = await play(t, "blocks", BLOCKS, device);
    await blocks.drag([3, 1], [2.1, 3.8]);
    await blocks.tap([1, 3]);
    await blocks.tap([3, 2]);
    assert.equal(await blocks.pieces(), "2,2 2,4 A1,1");
    await blocks.says("2 moves");
    const pegs = await play(t, "peg", PEGS, device);
    await pegs.tap([1, 1]);
    await pegs.tap([3, 1]);
    assert.equal(await pegs.pieces(), "2,2 3,1");
    await pegs.push("Undo");
    await pegs.drag([2, 1], [2, 3]);
    assert.equal(await pegs.pieces(), "1,1 2,3");
    const birds = await play(t, "snakebird", BIRDS, device);
    await birds.tap([2, 3]);
    await birds.tap([2, 5]);
    await birds.drag([2, 2], [2, 4]);
    assert.equal(await birds.pieces(), "2,3 2,5 2,7");
  });
}

test("Space and a button change what a heading does, and a hint sets it", async (t) => {
  const page = await play(t, ownRules("pull"), "$.@.");
  await page.press("L Space R");
  assert.equal(await page.pieces(), "$1,2 1,3");
  await page.push("Mode: pull");
  await page.press("R L h");
  await page.says("Hint: pull right");
  assert.equal(await page.text("pick"), "Mode: pull");
  await page.press("R");
  await page.says("Won in 5 moves");
});

test("thin walls, joined edges, variables and the rules' own drawing are shown", async (t) => {
  const page = await play(t, ownRules("vault"), lines("+#+#+#+#+", " @#D . $ ", "+#+#+#+#+"));
  assert.match(await page.page.getAttribute(".thin-walls", "d"), /M150 50v100/);
  assert.equal(await page.text("flags"), "coins: 0mood: poor");
  await page.press("L");
  assert.equal(await page.text("flags"), "coins: 1mood: rich");
  assert.match(await page.text("description"), /player: 1 4\. open door: 1 2\./);
  await page.press("L L");
  await page.says("Won in 3 moves");
});

for (const rules of ["snake", "tiles", "blocks", "peg", "snakebird"]) {
  test(`hints win ${rules} in the fewest moves, on a page that fits a phone`, async (t) => {
    const pack = fs.readFileSync(
      path.join(__dirname, `../../examples/levels/${rules}.txt`),
      "utf8",
    );
    const page = await play(t, rules, pack.split("\n\n")[0], "phone");
    const [par] = (await page.text("detail")).match(/\d+/);
    for (let move = 0; move < par; move++) {
      await page.press("h");
      await page.page.dispatchEvent("button.hinted", "click");
    }
    await page.says(`Won in ${par} moves`);
    assert.deepEqual(await page.offScreen(), []);
    await page.page.setViewportSize({ width: 667, height: 375 });
    assert.deepEqual(await page.offScreen(), []);
  });
}
