const assert = require("node:assert/strict");
const { test } = require("node:test");
const { lines, play, visit } = require("./visit.cjs");

// Won by R D, by L, and by R D.
const PACK = lines("; Corner", "R..", "#.O", "B##", "", "O.R", "##B", "", "R.~.", "B#O#");

const playtest = (t, device) =>
  visit(t, ["html", "--rules", "gadgets", "--playtest", "--title", "Trial", "-"], PACK, device);

async function tabStops(page) {
  const stops = [];
  await page.page.focus("#previous-level");
  for (let stop; (stop = await page.focus()) && !stops.includes(stop); await page.press("Tab")) {
    stops.push(stop);
  }
  return stops.join(" ");
}

test("a reload keeps the wins, the level, the attempt and what can be undone", async (t) => {
  const page = await play(t, "gadgets", PACK);
  await page.press("R D Enter");
  await page.push("Next level");
  await page.press("R R r R");
  await page.page.reload();
  assert.equal(await page.text("progress"), "1 of 3 levels won");
  assert.equal(await page.text("level option"), "✓ 1. Corner");
  assert.equal(await page.text("name"), "Level 3");
  await page.says("1 move");
  assert.equal(await page.pieces(), "B2,1 R1,3");
  await page.press("z z");
  await page.says("2 moves");
  assert.equal(await page.pieces(), "B2,1 R1,4");
});

test("a pack opens at its first level to win, and keeps only levels that are unchanged", async (t) => {
  const page = await play(t, "gadgets", PACK);
  await page.press("R D Enter L");
  await page.reopen(["html", "--rules", "gadgets", "-"], PACK.replace("O.R", "OR."));
  assert.equal(await page.text("progress"), "1 of 3 levels won");
  assert.equal(await page.text("place"), "2 of 3");
  await page.reopen(["html", "--rules", "gadgets", "--title", "Another", "-"], PACK);
  assert.equal(await page.text("progress"), "0 of 3 levels won");
});

test("a win in one tab survives the closing of another", async (t) => {
  const page = await play(t, "gadgets", PACK);
  const other = await page.page.context().newPage();
  await other.goto(page.page.url());
  await page.press("R D");
  await other.locator("#progress", { hasText: "1 of 3" }).waitFor();
  await other.goto("about:blank");
  await page.page.reload();
  await page.says("Won in 2 moves");
});

test("a page works without storage", async (t) => {
  const page = await play(t, "gadgets", PACK);
  await page.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("forbidden", "SecurityError");
      },
    });
  });
  await page.page.reload();
  await page.press("R D Enter");
  await page.push("Previous level");
  await page.says("Won in 2 moves");
  assert.equal(await page.text("progress"), "1 of 3 levels won");
});

test("Tab goes through every control and out, in play and in a replay", async (t) => {
  const page = await play(t, "gadgets", PACK);
  const head = "previous-level level next-level board";
  const playing = "Left Up Down Right undo restart hint watch-mode open-results";
  assert.equal(await tabStops(page), `${head} ${playing}`);
  await page.push("Solution");
  await page.page.locator("#play-mode").waitFor();
  const replay = "scrub play-mode rewind back run forward speed open-results";
  assert.equal(await tabStops(page), `${head} ${replay}`);
});

test("the level picker takes the arrows, and gives the keyboard back", async (t) => {
  const page = await play(t, "gadgets", PACK);
  await page.press("Tab Tab D");
  assert.equal(await page.text("place"), "2 of 3");
  await page.press("Shift+Tab");
  assert.equal(await page.focus(), "previous-level");
  await page.press("Tab Escape L");
  await page.says("Won in 1 move");
});

test("Space and the arrows work a replay from each of its controls", async (t) => {
  const page = await play(t, "gadgets", PACK);
  await page.page.clock.install();
  await page.page.clock.pauseAt(Date.now() + 60000);
  await page.page.focus("#watch-mode");
  await page.press("Enter Space");
  for (const id of ["board", "scrub", "play-mode", "rewind", "back", "run", "forward", "speed"]) {
    await page.page.focus(`#${id}`);
    await page.press("R");
    await page.says("Move 1 of 2");
    await page.press("L Space");
    assert.equal(await page.page.getAttribute("#run", "aria-label"), "Pause", id);
    await page.press("Space");
    assert.equal(await page.page.getAttribute("#run", "aria-label"), "Play", id);
    await page.says("Shortest solution");
  }
  await page.press("Enter");
  assert.equal(await page.text("speed"), "3×");
});

test("the last level leads to those that are left, and the last win to the results", async (t) => {
  const page = await play(t, "gadgets", PACK);
  await page.push("Next level");
  await page.press("L Enter R D Enter");
  assert.equal(await page.text("name"), "Corner");
  await page.press("R L R D");
  assert.match(await page.text("detail"), /3 of 3 levels won/);
  await page.press("Enter");
  assert.equal(await page.text("wins"), "You have won all 3 levels");
  assert.match(await page.page.innerText("#scores tbody tr"), /^1\. Corner\s+4\s+2\s/);
  page.page.on("dialog", (dialog) => dialog.accept());
  await page.push("Start afresh");
  await page.page.reload();
  assert.equal(await page.text("progress"), "0 of 3 levels won");
  await page.says("0 moves");
});

test("the key tells how a move works and what is new", async (t) => {
  const page = await play(t, "gadgets", PACK, "phone");
  await page.page.selectOption("#level", { index: 2 });
  await page.push("How to play");
  assert.match(await page.text("key:popover-open #moving"), /^A move tilts the board/);
  assert.equal(await page.text("legend li"), "sticky cell newIt stops a piece that enters it.");
  assert.equal(await page.page.locator("#legend mark").count(), 1);
});

test("a playtest gives nothing away", async (t) => {
  const page = await playtest(t, "phone");
  await page.press("h");
  assert.doesNotMatch(await page.page.innerText("main"), /hint|solution|can be done|fewest/i);
  assert.deepEqual(await page.offScreen(), []);
  await page.press("R D");
  await page.says("Won in 2 moves");
  assert.doesNotMatch(await page.text("detail"), /can be done|fewest/);
});

test("a playtest's log has each level's moves, undos and time, and can be copied", async (t) => {
  const page = await playtest(t);
  const { clock } = page.page;
  await page.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await clock.install();
  await clock.pauseAt(Date.now() + 60000);
  await page.page.evaluate(() => addEventListener("pagehide", () => localStorage.clear()));
  await page.page.reload();
  await page.press("R z R r");
  await clock.runFor(65000);
  await page.press("R D");
  await clock.runFor(30000);
  await page.press("Enter");
  await clock.runFor(7000);
  await page.page.reload();
  await page.push("Play log");
  await clock.runFor(30000);
  await page.push("Close");
  await page.push("Play log");
  await page.push("Copy");
  await page.page.locator("#copied", { hasText: "Copied" }).waitFor();
  assert.equal(
    await page.page.evaluate(() => navigator.clipboard.readText()),
    lines(
      "Play log of Trial: 1 of 3 levels won",
      "",
      "1. Corner: won in 2 moves",
      "  4 moves, 1 undo, 1 restart, time 1:05",
      "  R (undo) R (restart) R D (won)",
      "",
      "2. Level 2: not won",
      "  0 moves, 0 undos, 0 restarts, time 0:07",
      "",
      "3. Level 3: not played",
    ),
  );
});
