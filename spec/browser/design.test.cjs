// A designer's round with `gridpuzzle play`, and all that can come between a save and the page.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { bundled, desk } = require("./desk.cjs");
const { lines } = require("./visit.cjs");

// Line 3 of each is the one that the designer edits. It forbids the third of the `moves`.
const VARIANTS = {
  snake: {
    head: 'floors = "~", steps = { enter = function(board, cell, head)',
    rule: 'if cell.floor == "~" then return nil, "the mud is too deep" end',
    tail: "return board:super(cell, head) end }",
    levels: [lines("@~*", "..."), lines("@~*")],
    moves: "D U R",
    lengths: [2, 4, 2],
    stroke: [".", [1, 2]],
    painted: lines("@.*", "..."),
  },
  marbles: {
    head: "cells = { x = function()",
    rule: 'do return { "lose", reason = "the mud is too deep" } end',
    tail: 'return "pass" end }',
    levels: [lines("R.xO", "....", "B###"), lines("RxO", "###", "B##")],
    moves: "D U R",
    lengths: [1, 3, 1],
    stroke: [".", [1, 3]],
    painted: lines("R..O", "....", "B###"),
  },
  tiles: {
    head: "steps = { match = function(board, from, to)",
    rule: 'if from.row == to.row and to.floor == "2" then return nil, "the mud is too deep" end',
    tail: "return board:super(from, to) end }",
    levels: [lines("122334", ".2233."), lines("1223")],
    moves: "c q R",
    lengths: [2, 3, 2],
    stroke: ["3", [2, 3]],
    painted: lines("122334", ".2333."),
  },
};

for (const [name, variant] of Object.entries(VARIANTS)) {
  test(`a designer's round on a variant of ${name}`, async (t) => {
    const { head, rule, tail, levels, moves, lengths, stroke, painted } = variant;
    const rules = (line) =>
      lines(`return require("gridpuzzle").rules("${name}"):with {`, head, line, tail, "}");
    const pack = (first) =>
      `; Ford\r\n; A note.\r\n${first}\n; Lane\n${levels[1]}`.replace(/\r?\n/g, "\r\n");
    const { served, tab } = await desk(t, rules(""), pack(levels[0]));
    await tab.lists(1, new RegExp(`Ford ${lengths[0]} moves? difficulty \\d`));
    await tab.press(moves);
    await tab.shows("#headline", /3 moves/);

    served.write("rules.lua", rules(rule));
    await tab.shows("#notice", /Move 3, R, is no longer legal The mud is too deep/);
    await tab.lists(1, `${lengths[0]} → ${lengths[1]}`);
    await tab.lists(2, /now unsolvable was \d move/);
    await tab.shows("#tally", "2 of 2 levels changed");

    await tab.press("R ?");
    await tab.shows("#story h3", "Move 3, R, is refused");
    await tab.shows("#reason", /The mud is too deep\. rules\.lua:[23]/);
    await tab.shows("#story figcaption", "When it stopped");

    served.replace("rules.lua", rules("if if"));
    await tab.shows("#trouble-message", /^rules\.lua:3: unexpected symbol/);
    await tab.shows("#trouble-lines mark", /3 +if if/);
    await tab.press("z");
    await tab.shows("#headline", /^1 move$/);
    served.replace("rules.lua", rules('("mud"):deepen()'));
    await tab.shows("#trouble-message", /^rules\.lua:3: .*deepen/);
    await tab.shows("#trouble-aside", /the last version that worked/);
    await tab.press(moves.split(" ")[1]);
    await tab.shows("#headline", /^2 moves$/);
    served.replace("rules.lua", rules(rule));
    await tab.isCalm();
    await tab.lists(1, `${lengths[1]} moves`);

    await tab.press("p");
    await tab.paint(...stroke);
    await tab.shows("#verdict strong", `${lengths[2]} move`);
    await tab.lists(1, "not saved");
    assert.equal(served.read("levels.txt"), pack(levels[0]));
    await tab.save();
    assert.equal(served.read("levels.txt"), pack(painted));
  });
}

const SNAKE = bundled("snake");
const TWO = lines("; One", "@.*", "...", "", "; Two", "@..*");

test("moves that one version refuses come back with the next", async (t) => {
  const { served, tab } = await desk(t, SNAKE, TWO);
  await tab.press("D R R");
  await tab.shows("#headline", "3 moves");
  served.write("levels.txt", "; Zero\n@*\n\n" + TWO.replace("...", ".#."));
  await tab.shows("#headline", "Move 2, R, is no longer legal");
  await tab.shows("#name", "One");
  served.write("levels.txt", TWO);
  await tab.shows("#headline", "3 moves");
  await tab.page.reload();
  await tab.shows("#headline", "3 moves");
});

test("a kept solution is written to the pack, and watched", async (t) => {
  const { served, tab } = await desk(t, SNAKE, TWO.replace("@.*", "@#*"));
  await tab.press("D R R U");
  await tab.shows("#headline", "Won in 4 moves");
  await tab.press("k");
  await tab.shows("#news", "Saved");
  const kept = TWO.replace("...\n", "...\nsolution: D R R U\n");
  assert.equal(served.read("levels.txt"), kept.replace("@.*", "@#*"));
  served.write("levels.txt", kept);
  await tab.lists(1, /4 → 2 .*your solution is beaten/);
  served.write("levels.txt", kept.replace("...", ".#."));
  await tab.lists(1, "your solution is broken");
});

test("an endless rule is stopped at its line, and the old one plays on", async (t) => {
  const { served, tab } = await desk(t, SNAKE, TWO);
  served.write(
    "rules.lua",
    `return (${SNAKE.slice(7)}):with {\nwin = function() while true do end end }`,
  );
  await tab.shows("#trouble-message", /^rules\.lua:2: .*seems never to end/);
  await tab.shows("#trouble-aside", /the last version that worked/);
  await tab.press("R R");
  await tab.shows("#headline", "Won in 2 moves");
});

test("a rule that fails only in a later move gives way to the one that worked", async (t) => {
  const { served, tab } = await desk(t, SNAKE, `@${".".repeat(200)}*\n`);
  const win = 'function(board) return board:at(1, 4):is "@" and error "too far" end';
  served.write("rules.lua", `return (${SNAKE.slice(7)}):with { win = ${win} }`);
  await tab.lists(1, "error in a rule");
  await tab.press("R R R");
  await tab.shows("#trouble", /rules\.lua:1: too far.*the last version that worked/s);
  await tab.press("r R R R R");
  await tab.shows("#headline", "4 moves");
});

test("a level that no search finishes plays at once, and gets bounds", async (t) => {
  const pack = lines("DEF7", "BC95", "6021", "48A3");
  const { tab } = await desk(t, bundled("sliding"), pack);
  // `press` would wait for the search.
  for (const key of ["ArrowUp", "ArrowDown", "ArrowUp"]) await tab.page.keyboard.press(key);
  await tab.shows("#headline", "3 moves");
  await tab.lists(1, /\d+ to \d+ moves/);
});

test("two tabs play apart, and each sees what the other saves", async (t) => {
  const { served, tab, newTab } = await desk(t, SNAKE, TWO);
  const other = await newTab();
  await tab.press("D R");
  await other.press("R p");
  await other.paint("#", [2, 3]);
  await other.save();
  await tab.press("R");
  await tab.shows("#detail", "The snake hits a wall");
  await other.press("Escape");
  await other.shows("#headline", /^1 move$/);
  await other.page.close();
  served.write("levels.txt", TWO.replace("Two", "Second"));
  await tab.lists(2, "Second");
  await tab.shows("#headline", "2 moves");
});

test("a save that conflicts keeps both versions", async (t) => {
  const { served, tab } = await desk(t, SNAKE, TWO);
  await tab.press("p");
  await tab.paint("#", [2, 1]);
  const theirs = TWO.replace("@.*", "@**");
  served.replace("levels.txt", theirs);
  await tab.shows("#news", "Saving will keep both versions");
  await tab.press("Control+s");
  await tab.shows("#news", "yours was added beside it");
  const both = theirs.replace("; Two", "; One (painted)\n@.*\n#..\n\n; Two");
  assert.equal(served.read("levels.txt"), both);
  await tab.shows("#entries [aria-current=true]", "One (painted)");
});

test("a painted level outlasts a reload, and its removal from the file", async (t) => {
  const { served, tab } = await desk(t, SNAKE, TWO);
  await tab.press("] p");
  await tab.paint("*", [1, 2]);
  await tab.page.reload();
  await tab.lists(2, "not saved");
  served.write("levels.txt", "; One\n@.*\n...\n");
  await tab.shows("#news", "Saving will keep both versions");
  await tab.press("Control+s");
  await tab.shows("#news", "yours was added");
  assert.equal(served.read("levels.txt"), "; One\n@.*\n...\n\n; Two (painted)\n@*.*\n");
});

test("a kill in the middle of a save leaves the pack whole, and the page keeps the level", async (t) => {
  // The system kills the server as soon as it has written 512 bytes of any file.
  const pack = TWO + `\n; ${"A long note. ".repeat(200)}\n`;
  const { served, tab } = await desk(t, SNAKE, pack, "ulimit -c 0; ulimit -f 1");
  await tab.press("p");
  await tab.paint("#", [2, 1]);
  await tab.press("Control+s");
  assert.deepEqual(await served.ended, [null, "SIGXFSZ"]);
  assert.equal(served.read("levels.txt"), pack);
  await tab.shows("#trouble", /has stopped.*; One\s+@\.\*\s+#\.\./s);
});

test("titles, errors and prints stay text, and a print is shown once", async (t) => {
  const TAG = "<img src=x onerror=alert(1)></script>";
  const move = `function(board) print "${TAG}" board:super() return nil, "${TAG}" end`;
  const rules = `return (${SNAKE.slice(7)}):with { move = ${move} }`;
  const { served, tab } = await desk(t, rules, `; ${TAG}\n@.*\n`);
  await tab.press("? R");
  await tab.shows("#reason", TAG);
  assert.equal(await tab.page.locator("#story .is-print").count(), 1);
  await tab.lists(1, TAG);
  served.write("rules.lua", `error "${TAG}"`);
  await tab.shows("#trouble-lines", TAG);
  assert.equal(await tab.page.locator("img").count(), 0);
  assert.doesNotMatch(served.errors, /img/);
});

test("a brush replaces only its own layer", async (t) => {
  const rules = 'return require("gridpuzzle").rules("snake"):with { layers = { "s" } }';
  const { served, tab } = await desk(t, rules, "; One\n@.*\n...\n");
  await tab.press("p");
  await tab.paint("s", [1, 3]);
  await tab.paint("s", [2, 1]);
  await tab.lists(1, "not saved");
  await tab.save();
  assert.equal(served.read("levels.txt"), "; One\n@.*\ns..\nunder: 1 3 s\n");
});
