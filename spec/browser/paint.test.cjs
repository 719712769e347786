// The painter of `gridpuzzle play`, and the changes to a pack that its list offers.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { bundled, desk } = require("./desk.cjs");
const { lines, ownRules } = require("./visit.cjs");

async function painted(t, name, pack, work) {
  const { served, tab } = await desk(t, bundled(name), pack);
  await tab.press("p");
  await work(tab);
  await tab.save();
  return served.read("levels.txt");
}

test("a snake follows the drag, in place of the old one, and a stroke is undone whole", async (t) => {
  const pack = await painted(t, "snake", lines(">@.*", "....", "...."), async (tab) => {
    await tab.paint("@", [3, 1], [3, 3], [2, 3]);
    await tab.paint("#", [1, 1], [1, 4]);
    await tab.shows("#verdict", "won at the start");
    await tab.press("Control+z Control+z Control+y");
    await tab.shows("#verdict", "2 moves");
  });
  assert.equal(pack, lines("...*", "..@.", ">>^."));
});

test("a piece keeps its floor, by the legend or by a line of its own", async (t) => {
  const room = (middle) => lines("#####", middle, "#####");
  const boxes = await painted(t, "sokoban", room("#@$.#"), async (tab) => {
    await tab.paint(".", [2, 2]);
    await tab.paint("$", [2, 4]);
  });
  assert.equal(boxes, room("#+$*#"));
  const marbles = await painted(t, "gadgets", lines("R~O", "B.."), (tab) => tab.paint("R", [1, 2]));
  assert.equal(marbles, lines(".RO", "B..", "under: 1 2 ~"));
});

test("the keyboard paints, resizes inside the walls, and sets properties", async (t) => {
  const before = lines("#####", "#ROB#", "#####");
  const pack = await painted(t, "marbles", before, async (tab) => {
    await tab.press("Alt+ArrowDown Alt+ArrowLeft Alt+ArrowUp Alt+Shift+ArrowUp");
    await tab.press("D D R # Shift+ArrowRight R B");
    await tab.page.fill("#level-lines", "Author: me");
  });
  assert.equal(pack, lines("######", "#.RO.#", "###B.#", "######", "author: me"));
});

test("thin walls are painted between cells", async (t) => {
  const before = lines("+#+#+", "#R .#", "+ + +", "#. r#", "+#+#+");
  const pack = await painted(t, "ricochet", before, async (tab) => {
    await tab.paint("thin wall", [1, 1.45]);
    await tab.press("Alt+ArrowRight");
  });
  assert.equal(pack, lines("+#+#+#+", "#R#. .#", "+ + + +", "#. r .#", "+#+#+#+"));
});

test("an invalid level opens in the painter, which says why and where", async (t) => {
  const { tab } = await desk(t, bundled("snake"), lines("@?*", "", "@*"));
  await tab.shows("#verdict", /Unknown character "\?"/);
  assert.equal(await tab.page.getAttribute("#canvas .fault", "x"), "153");
  await tab.press("]");
  await tab.shows("#name", "Level 2");
  await tab.press("[");
  await tab.shows("#verdict", "invalid");
  await tab.press("R Delete Escape R R");
  await tab.shows("#headline", "Won in 2 moves");
});

test("levels are added, copied, renamed, moved, deleted and brought back", async (t) => {
  const [one, blank] = ["; One\n; note\n@.*\n", "; New level\n@..\n"];
  const { served, tab } = await desk(t, bundled("snake"), one);
  async function after(action, news, ...levels) {
    await action();
    await tab.shows("#news", news);
    assert.equal(served.read("levels.txt"), levels.join("\n"));
  }
  const two = one.replace("One", "Two");
  await after(() => tab.push("Copy"), "Copied", one, one.replace("One", "One (copy)"));
  await after(() => tab.press("F2 T w o Enter"), "Saved", one, two);
  await after(() => tab.push("Move up"), "Moved", two, one);
  await after(() => tab.push("New"), "Added", two, blank, one);
  await tab.press("[");
  await after(() => tab.push("Delete"), "Deleted Two", blank, one);
  await after(() => tab.push("Undo delete"), "It is back", two, blank, one);
});

test("a file in another format is played, and never changed", async (t) => {
  const line = "02 oooooooooBooAAoBoooooooooxoooooooooo 14\n";
  const { served, tab } = await desk(t, bundled("rush_hour"), line);
  await tab.lists(1, "2 moves");
  await tab.press("p");
  await tab.paint("#", [6, 6]);
  await tab.shows("#size", "6 × 6");
  await tab.press("Control+s");
  await tab.shows("#news", "it is in another format");
  assert.equal(served.read("levels.txt"), line);
});

test("under gp.define, any character is painted, and a move is explained", async (t) => {
  const rules = fs.readFileSync(ownRules("../../../examples/rules/template_define"), "utf8");
  const { served, tab } = await desk(t, rules, ".@..\n");
  await tab.press("p @ R . Escape");
  await tab.lists(1, /3 moves/);
  await tab.press("? L");
  await tab.shows("#reason", "The row ends here");
  await tab.save();
  assert.equal(served.read("levels.txt"), "@...\n");
});
