const assert = require("node:assert/strict");
const { test } = require("node:test");
const { lines, ownRules, play, ruleFile, run } = require("./visit.cjs");

// Won by R D L. After D, red rests behind a one-way cell that it cannot pass again.
const TILTS = lines("#######", "#R.k..#", "#v###D#", "#.#O.x#", "#######", "#B#####", "#######");
const SOKOBAN = lines("######", "#    #", "#@$ .#", "#    #", "######");
const CARS = lines("...B.", "AA.B.", ".....", "CC...");

test("the keyboard tilts to a win, and into a dead end and out", async (t) => {
  const page = await play(t, "gadgets", TILTS + "\n" + TILTS);
  await page.press("D");
  await page.says("Dead end");
  assert.equal(await page.pieces(), "B6,2 R4,2");
  await page.press("z");
  await page.says("0 moves");
  await page.press("R D");
  assert.equal(await page.pieces(), "B6,2 R4,6");
  await page.press("L");
  await page.says("Won in 3 moves");
  assert.equal(await page.pieces(), "B6,2");
  await page.press("z");
  assert.equal(await page.pieces(), "B6,2 R4,6");
  await page.press("L Enter");
  assert.equal(await page.text("place"), "2 of 2");
  await page.press("R r");
  await page.says("0 moves");
});

for (const [device, pointer] of [
  ["desktop", "the mouse"],
  ["phone", "touch"],
]) {
  test(`${pointer} tilts by swipe, tap and button, into a dead end and to a win`, async (t) => {
    const page = await play(t, "gadgets", TILTS, device);
    await page.drag([2, 4], [5, 4]);
    await page.says("Dead end");
    await page.push("Undo 1 move");
    await page.tap([4, 6]);
    await page.push("Down");
    await page.drag([4, 5], [4, 2]);
    await page.says("Won in 3 moves");
    await page.push("Restart");
    assert.equal(await page.pieces(), "B6,2 R2,2");
  });

  test(`${pointer} walks a player into a dead end and to a win`, async (t) => {
    const page = await play(t, "sokoban", SOKOBAN, device);
    for (const cell of [
      [2, 2],
      [2, 3],
      [3, 3],
    ]) {
      await page.tap(cell);
    }
    await page.says("Dead end");
    await page.push("Restart");
    await page.tap([3, 5]);
    await page.tap([3, 5]);
    await page.says("Won in 2 moves");
  });

  test(`${pointer} drags cars, and taps them to where they should go`, async (t) => {
    const page = await play(t, "rush_hour", CARS, device);
    await page.drag([1, 4], [3.2, 4]);
    assert.equal(await page.pieces(), "A2,1 B3,4 C4,1");
    await page.tap([2, 1]);
    await page.tap([2, 5]);
    await page.says("Won in 2 moves");
  });

  test(`${pointer} makes moves that are cells, and moves that are names`, async (t) => {
    const lights = await play(t, ownRules("lights"), lines("oo.", "o.o", ".oo"), device);
    await lights.tap([1, 1]);
    await lights.tap([3, 3]);
    await lights.says("Won in 2 moves");
    const jugs = await play(t, ownRules("jugs"), ".", device);
    await jugs.push("fill big");
    await jugs.push("big to small");
    assert.equal(await jugs.text("board"), "big: 2 of 5\nsmall: 3 of 3");
  });
}

test("the keyboard chooses pieces, and a car's nudges are one move", async (t) => {
  const page = await play(t, "rush_hour", CARS);
  await page.press("Space D D");
  await page.says("1 move");
  assert.match(await page.text("detail"), /still the same move/);
  await page.press("U U");
  await page.says("0 moves");
  assert.match(await page.text("detail"), /back where it was/);
  await page.press("D h");
  assert.match(await page.text("detail"), /in 1 move from here, which makes 2 in all/);
  await page.press("D Shift+Space R R R");
  await page.says("Won in 2 moves");
});

test("the keyboard goes from cell to cell, and presses numbered moves", async (t) => {
  const lights = await play(t, ownRules("lights"), lines("oo.", "o.o", ".oo"));
  await lights.press("Space Enter R R D D Enter");
  await lights.says("Won in 2 moves");
  const jugs = await play(t, ownRules("jugs"), ".");
  await jugs.press("2 4 2 4 5 4 2 4");
  await jugs.says("Won in 8 moves");
});

test("arrows alone slide tiles, where each heading has one move", async (t) => {
  const page = await play(t, "sliding", lines("01", "32"));
  await page.press("L U");
  await page.says("Won in 2 moves");
  assert.equal(await page.pieces(), "11,1 21,2 32,1");
});

test("a move that loses is shown, taken back and explained", async (t) => {
  const page = await play(t, "marbles", lines("######", "#O.BR#", "#....#", "######"));
  await page.press("L");
  await page.says("Not allowed");
  assert.match(await page.text("detail"), /^Blue fell\./);
  assert.notEqual(await page.page.evaluate(() => document.getAnimations().length), 0);
  assert.equal(await page.pieces(), "B2,4 R2,5");
});

test("a move that loses at a dead end leaves the way out on show", async (t) => {
  const page = await play(t, "gadgets", lines("R.O", "v##", ".*#", "##B"));
  await page.press("D R");
  await page.says("Not allowed");
  await page.push("Undo 1 move");
  await page.says("0 moves");
});

test("a restart can be undone", async (t) => {
  const page = await play(t, "gadgets", TILTS);
  await page.press("R D r r");
  assert.equal(await page.pieces(), "B6,2 R2,2");
  await page.push("Undo");
  await page.says("2 moves");
  assert.equal(await page.pieces(), "B6,2 R4,6");
  await page.press("z");
  await page.says("1 move");
});

test("a key opens the door, a weak floor breaks, and undo mends both", async (t) => {
  const page = await play(t, "gadgets", lines("Rkx.D.", "#####O", "B#####"));
  assert.match(await page.text("description"), /key: 1 2\. weak floor: 1 3\. door: 1 5\./);
  await page.press("R");
  assert.match(await page.text("description"), /rubble: 1 3\. open door: 1 5\./);
  assert.equal(await page.text("flags"), "key: yes");
  await page.press("z");
  assert.match(await page.text("description"), /key: 1 2\. weak floor: 1 3\. door: 1 5\./);
  assert.equal(await page.text("flags"), "key: no");
});

const SMALL_LEVELS = {
  atomix: ["--size", "6x6"],
  gadgets: [],
  lunar_lockout: [],
  marbles: [],
  ricochet: ["--size", "9x9"],
  rush_hour: ["--size", "5x5"],
  sliding: ["--size", "2x3"],
  sokoban: ["--size", "6x6"],
  tilt: [],
};

for (const [rules, size] of Object.entries(SMALL_LEVELS)) {
  test(`hints win ${rules} in the fewest moves, on a page that fits a phone`, async (t) => {
    if (process.env.FIREFOX) return t.skip("Firefox cannot be driven as a phone");
    const pack = run(["generate", "--rules", rules, ...size, "--length", "5"]);
    const page = await play(t, rules, pack, "phone", { colorScheme: "dark" });
    for (let left = 5; left > 0; left--) {
      await page.push("Hint");
      assert.match(await page.text("detail"), new RegExp(`in ${left} move`));
      await page.page.tap("button.hinted");
    }
    await page.says("Won in 5 moves");
    assert.equal(await page.page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.deepEqual(await page.offScreen(), []);
    await page.page.setViewportSize({ width: 667, height: 375 });
    assert.deepEqual(await page.offScreen(), []);
  });
}

test("hints and pars count costs", async (t) => {
  const rules = ruleFile(`return require("gridpuzzle").define {
    start = function() return 0 end,
    moves = function() return { "fly", "walk" } end,
    apply = function(at, move) return move == "fly" and 2 or at + 1 end,
    cost = function(_, move) return move == "fly" and 1 or 0.15 end,
    won = function(at) return at == 2 end,
  }`);
  const page = await play(t, rules, ".");
  await page.press("1");
  await page.says("Won in 1 move, at a cost of 1");
  assert.match(await page.text("detail"), /^It can be done at a cost of 0\.3\./);
  await page.press("z h");
  await page.says("Hint: walk");
  await page.press("2 2");
  assert.match(await page.text("detail"), /^That is the cheapest possible\./);
  await page.press("Enter");
  assert.match(await page.page.innerText("#scores tbody tr"), /cost 0\.3\s+cost 0\.3/);
});
