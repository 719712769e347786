// Runs the page of a pack: which level is open, and whether it is played or watched.
import { Attempt } from "./attempt.js";
import { openBoard } from "./board.js";
import { byId, enable, html } from "./dom.js";
import { explainLevel } from "./legend.js";
import { readLevel } from "./level.js";
import { focusBoard, remark } from "./notice.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";
import { solutionTimeline } from "./solution.js";

const { title, levels } = JSON.parse(byId("data").textContent);

// Of the levels that were opened, so that a player who comes back finds them as they were left.
const attempts = new Map();
const won = new Set();
let current, activity;

const labelOf = (index) => `${index + 1}. ${levels[index].name}`;

function showPlace() {
  const { index } = current;
  byId("place").textContent = `${won.has(index) ? "✓ " : ""}${index + 1} of ${levels.length}`;
}

function recordWin() {
  const { index } = current;
  won.add(index);
  showPlace();
  byId("level").options[index].textContent = `✓ ${labelOf(index)}`;
  if (index + 1 < levels.length) return { label: "Next level", take: () => openLevel(index + 1) };
}

function setMode(mode) {
  const { level, board, attempt } = current;
  activity?.close();
  byId("play-mode").setAttribute("aria-pressed", mode === "play");
  byId("watch-mode").setAttribute("aria-pressed", mode === "watch");
  activity =
    mode === "play"
      ? new Play(attempt, board, recordWin)
      : new Replay(solutionTimeline(level, board));
}

function openLevel(index) {
  if (!levels[index]) return;
  const level = attempts.get(index)?.level ?? readLevel(levels[index]);
  if (level.graph && !attempts.has(index)) attempts.set(index, new Attempt(level));
  current = { index, level, board: openBoard(level), attempt: attempts.get(index) };
  byId("level").selectedIndex = index;
  showPlace();
  enable(byId("previous-level"), index > 0);
  enable(byId("next-level"), index + 1 < levels.length);
  byId("name").textContent = level.name;
  byId("goal").textContent = level.goal ?? "";
  byId("board").setAttribute("aria-label", `Board of ${level.name}`);
  byId("modes").hidden = !level.graph;
  explainLevel(level);
  const alone = level.solution ? ", so it has its replay alone" : "";
  remark(level.graph ? "" : `This level is too large to play here${alone}.`);
  setMode(level.graph ? "play" : "watch");
  if (levels.length > 1 && location.hash !== `#${index + 1}`) rememberLevel(index);
}

function rememberLevel(index) {
  try {
    history.replaceState(null, "", `#${index + 1}`);
  } catch {
    // A preview of an attachment may have no address to change.
  }
}

function openLinkedLevel() {
  const index = location.hash.slice(1) - 1;
  openLevel(levels[index] ? index : 0);
}

byId("title").textContent = title;
byId("levels").hidden = levels.length === 1;
for (const index of levels.keys()) byId("level").append(html("option", {}, [labelOf(index)]));
byId("previous-level").onclick = () => openLevel(current.index - 1);
byId("next-level").onclick = () => openLevel(current.index + 1);
byId("play-mode").onclick = () => setMode("play");
byId("watch-mode").onclick = () => {
  setMode("watch");
  activity.run();
};

// After a choice by pointer, the arrow keys should move pieces and not change the level again.
let isPointing = false;
byId("level").onpointerdown = () => (isPointing = true);
byId("level").onkeydown = () => (isPointing = false);
byId("level").onchange = () => {
  openLevel(byId("level").selectedIndex);
  if (isPointing) focusBoard();
};

addEventListener("hashchange", openLinkedLevel);
openLinkedLevel();
