const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { lines, ownRules, play, visit } = require("./visit.cjs");

const example = (name) => path.join(__dirname, `../../examples/rules/${name}.lua`);

const TILES = lines("122334", ".2233.", "115536");

// The cells that pieces pass after a key, for each animation in turn; "gone" where one shrinks away.
async function travels(page, key) {
  await page.pieces();
  await page.page.evaluate(() => {
    const animate = (Element.prototype.plainAnimate ??= Element.prototype.animate);
    window.travels = [];
    Element.prototype.animate = function (keyframes, timing) {
      if (this.matches(".pieces > *") && keyframes[0]?.transform) {
        const cells = keyframes.map(({ transform }) => {
          const { a, e, f } = new DOMMatrix(transform);
          return a ? `${f / 100},${e / 100}` : "gone";
        });
        if (timing.direction === "reverse") cells.reverse();
        window.travels.push(cells.filter((cell, index) => cell !== cells[index - 1]).join(" "));
      }
      return animate.call(this, keyframes, timing);
    };
  });
  await page.press(key);
  await page.pieces();
  return page.page.evaluate(() => window.travels);
}

const barsSeen = async (page) => {
  await page.pieces();
  const isSeen = (nodes) => nodes.filter((node) => getComputedStyle(node).opacity > 0).length;
  return page.page.$$eval("#board .bars", isSeen);
};

// Where a cell's middle is drawn among triangles, in square cells.
const amongTriangles = (row, col) => [(row * Math.sqrt(3)) / 2, col - row / 2];

test("a bird's fall is played out, with its own reason, and taken back", async (t) => {
  const page = await play(t, "snakebird", lines("E....", ".R...", ".#...", ".#...", "x#~##"));
  assert.deepEqual(await travels(page, "R"), ["2,2 2,3 4,3", "4,3 2,3 2,2"]);
  assert.equal(await page.text("detail"), "A bird falls into the water. ");
  assert.deepEqual(await travels(page, "L"), ["2,2 2,1 4,1", "4,1 2,1 2,2"]);
  assert.equal(await page.text("detail"), "A bird falls onto the spikes. ");
  assert.equal(await page.pieces(), "2,2");
});

test("a losing move is played out under each kind of rules", async (t) => {
  const grid = await play(t, ownRules("rink"), lines("@.~.", "...x"));
  assert.deepEqual(await travels(grid, "R"), ["1,1 1,3", "1,3 1,1"]);
  const defined = await play(t, ownRules("plank"), ".");
  assert.deepEqual(await travels(defined, "R"), ["1,3 1,5", "1,5 1,3"]);
  const pieces = await play(t, "marbles", lines("B.O", "###", "R##"));
  const [there, back] = await travels(pieces, "R");
  assert.match(there, /^1,1 .*1,3 gone$/);
  assert.match(back, /^gone 1,3 .*1,1$/);
  assert.equal(await pieces.pieces(), "B1,1 R3,1");
});

test("a move made while a losing one is shown begins where the pieces really are", async (t) => {
  const page = await play(t, ownRules("rink"), lines("@.~.", "...x"));
  await page.press("R D");
  assert.equal(await page.pieces(), "2,1");
});

test("a piece that leaves gets there first, and comes back the same way", async (t) => {
  const bird = await play(t, "snakebird", lines("R..", "##.", "##E", "###"));
  await bird.press("R");
  assert.deepEqual(await travels(bird, "R"), ["1,2 1,3 3,3", "3,3 gone"]);
  assert.deepEqual(await travels(bird, "z"), ["gone 3,3", "3,3 1,3 1,2"]);
  const skater = await play(t, ownRules("rink"), "@..x");
  assert.match((await travels(skater, "R")).join(" "), /^1,1 .*1,4 gone$/);
});

test("a cell looks shut while its rule says so, under each kind of rules", async (t) => {
  const grid = await play(t, "snakebird", lines(">REF.", "#####"));
  assert.match(await grid.text("description"), /shut exit: 1 3/);
  await grid.press("R");
  assert.equal(await barsSeen(grid), 1);
  await grid.press("R");
  assert.equal(await barsSeen(grid), 0);
  await grid.press("z");
  assert.equal(await barsSeen(grid), 1);
  const pieces = await play(t, example("toll_roads"), "c@TE");
  const defined = await play(t, ownRules("plank"), ".");
  for (const page of [pieces, defined]) {
    assert.equal(await barsSeen(page), 1);
    await page.press("L");
    assert.equal(await barsSeen(page), 0);
  }
});

test("a joker is half of a domino, and a tile turns round under the walker", async (t) => {
  const jokers = await play(t, example("jokers"), "34?424");
  const sides = await jokers.page.$$eval("#board .bone", (halves) =>
    halves.map((half) => (half.getCTM().a > 0 ? "(" : ")")).join(""),
  );
  assert.equal(sides, "()()()");
  const flips = await play(t, example("flipping_tile"), lines("111522", "flips: 1 3"));
  await flips.press("R");
  assert.match(await flips.text("description"), /domino 1: 1 1, 1 2, 1 4\. domino 5: 1 3\./);
});

test("a snake goes into one portal and out of the other, and not through the wall", async (t) => {
  const page = await play(t, example("snake_portals"), lines(">>@O", "####", "O..*"));
  assert.deepEqual(await travels(page, "R"), ["3,2"]);
  const spine = await page.page.getAttribute(".pieces .scales", "d");
  assert.equal(spine, "M0 0h0L-45 0M145 -200L100 -200L0 -200");
  const head = await play(t, example("snake_portals"), lines("..@O", "####", "O..*"));
  assert.deepEqual(await travels(head, "R"), ["1,3 1,4 gone 3,2"]);
});

test("triangular peg is drawn on its lattice, and played as it is seen", async (t) => {
  const page = await play(t, "peg", lines("o##", "oo#", "...", "lattice: triangle"));
  const places = async () =>
    (await page.pieces()).split(" ").map((place) => place.split(",").map(Number));
  const [top, left, right] = await places().then((all) =>
    all.sort((a, b) => a[0] - b[0] || a[1] - b[1]),
  );
  for (const [a, b] of [
    [top, left],
    [top, right],
    [left, right],
  ]) {
    assert.equal(Math.hypot(a[0] - b[0], a[1] - b[1]).toFixed(3), "1.000");
  }
  const columns = async () =>
    (await places())
      .map(([, col]) => col)
      .sort()
      .join(" ");
  await page.drag(amongTriangles(1, 1), amongTriangles(3, 1));
  assert.equal(await columns(), "-0.5 1");
  await page.press("z c");
  assert.equal(await columns(), "0 1.5");
  await page.press("z x");
  assert.equal(await columns(), "-0.5 1");
});

test("the tap that closes the key does nothing else", async (t) => {
  const page = await play(t, "sokoban", lines("#####", "#@$.#", "#   #", "#####"), "phone");
  await page.page.addStyleTag({
    content: "#key:popover-open { inset: 0 auto auto 0; width: 3rem; height: 3rem }",
  });
  const { x, y } = await page.page.locator("#watch-mode").boundingBox();
  for (const tap of [() => page.tap([3, 2]), () => page.page.touchscreen.tap(x + 9, y + 9)]) {
    await page.push("How to play");
    await tap();
    await page.page.locator("#key:not(:popover-open)").waitFor();
    await page.says("0 moves");
  }
  await page.tap([3, 2]);
  await page.says("1 move");
});

test("a double click works one button, and not also the next under the pointer", async (t) => {
  const page = await play(t, "sokoban", lines("######", "#@ $.#", "######"));
  const right = await page.page.locator("[data-heading=R]").boundingBox();
  await page.push("Solution");
  await page.page.locator("#play-mode").waitFor();
  await page.page.mouse.dblclick(right.x + right.width / 2, right.y + right.height / 2);
  await page.says("0 moves");
  await page.page.dblclick("[data-heading=R]", { position: { x: 9, y: 9 } });
  await page.says("Won in 2 moves");
});

test("a tap goes to the tile under it, and to no other", async (t) => {
  const page = await play(t, "tiles", TILES);
  await page.tap([1.6, 3.4]);
  assert.equal(await page.pieces(), "2,2");
  await page.tap([1, 6]);
  await page.tap([2.4, 1.6]);
  await page.says("1 move");
  await page.tap([2.6, 4.4]);
  assert.equal(await page.text("detail"), "The numbers differ. ");
});

test("a drag that is brought back moves nothing, though a flick as short does", async (t) => {
  const page = await play(t, "blocks", lines("A...", "goal: 1 4"));
  const { mouse } = page.page;
  const { x, y, width, height } = await page.page.locator(".pieces .body").boundingBox();
  const moveBy = (cells) => mouse.move(x + width * (0.5 + cells), y + height / 2, { steps: 2 });
  for (const [way, place] of [
    [[2, 0.3], "A1,1"],
    [[0.3], "A1,2"],
  ]) {
    await moveBy(0);
    await mouse.down();
    for (const cells of way) await moveBy(cells);
    await mouse.up();
    assert.equal(await page.pieces(), place);
  }
});

test("two snakes have two names, and one does not hit itself in the other", async (t) => {
  const page = await play(t, example("two_snakes"), lines(">@.*", ".>&."));
  assert.match(await page.text("description"), /green snake: 1 2, 1 1\..* blue snake: 2 3, 2 2\./);
  await page.press("D");
  assert.equal(await page.text("detail"), "The snake hits the other one. ");
});

test("a move that changes nothing says so in sight", async (t) => {
  const page = await play(t, "marbles", lines("R.O", "B##"));
  await page.press("L");
  await page.says("0 moves");
  assert.equal(await page.page.$eval("#detail", (node) => node.firstChild.data), "Nothing moves.");
});

const ruler = ({ page }, axis) => page.locator(`.ruler.${axis} text`).allTextContents();

test("a trace numbers the rows and columns that are in sight", async (t) => {
  const page = await visit(t, ["trace", "snake"], "40 1 1 2 1 30 D");
  await page.press("End");
  const rows = await ruler(page, "row");
  assert.deepEqual([rows[0], rows.at(-1)], ["17", "39"]);
  const middleOf = async (locator) => {
    const { x, width } = await locator.boundingBox();
    return x + width / 2;
  };
  await page.pieces();
  const label = await middleOf(page.page.locator(".ruler.col text", { hasText: "31" }));
  assert.ok(Math.abs(label - (await middleOf(page.page.locator("#board .cross")))) < 2);
});

test("a search of marbles ends with the route that wins", async (t) => {
  const page = await visit(t, ["trace", "marbles", "--search"], "3 4 R... ###. B#O.");
  assert.deepEqual(await ruler(page, "col"), ["1", "2", "3", "4"]);
  const routes = () => page.page.$$eval(".route", (all) => all.map((one) => one.getAttribute("d")));
  await page.press("End");
  assert.ok((await routes()).includes("M100 100 100 100 400 100 400 300 300 300"));
  await page.press("L");
  assert.deepEqual(await routes(), []);
});

test("a group is one piece, which slides before it joins another", async (t) => {
  const page = await play(t, example("jelly"), lines("r..b.", "#.rb.", "#####", "anchors: 2,3,D"));
  assert.equal(await page.pieces(), "1,1 1,4 2,3");
  await page.tap([1, 1]);
  assert.equal((await travels(page, "R"))[0], "1,1 1,2 2,2");
  assert.equal(await page.pieces(), "1,4 2,2");
  assert.match(await page.text("description"), /red jelly: 2 2, 2 3\./);
  assert.match(await page.text("detail"), /\sred jelly changes shape\.$/);
});

test("a lower layer lies between the floor and the pieces", async (t) => {
  const page = await play(t, example("climber"), lines("....E", "PCA.."));
  await page.press("R");
  assert.match(await page.text("description"), /crate: 2 3\..*apple: 2 3\./);
  await page.press("R");
  assert.doesNotMatch(await page.text("description"), /apple/);
});
