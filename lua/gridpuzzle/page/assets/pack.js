// Runs the page of a pack: which level is open, and whether it is played or watched.
import { Attempt } from "./attempt.js";
import { openBoard } from "./board.js";
import { byId, enable, html } from "./dom.js";
import { explainLevel } from "./legend.js";
import { readLevel } from "./level.js";
import { focusBoard, remark } from "./notice.js";
import { Play } from "./play.js";
import { LevelRecord, keysOf } from "./record.js";
import { Replay } from "./replay.js";
import { showResults, winsOf } from "./results.js";
import { solutionTimeline } from "./solution.js";

const pack = JSON.parse(byId("data").textContent);
const { levels, playtest } = pack;
const recordKeys = keysOf(pack);
const records = recordKeys.map((key) => new LevelRecord(key));
const RESULTS = playtest ? "Play log" : "Results";
let current, activity;

const nameOf = (index) => levels[index].name.replace(/^level(?= \d+$)/, "Level");
const labelOf = (index) => `${index + 1}. ${nameOf(index)}`;
const tickOf = (index) => (records[index].isWon ? "✓ " : "");

// The first level from this one on, round the pack, that is still to be won.
function nextToWin(from) {
  const order = levels.map((_, offset) => (from + offset) % levels.length);
  return order.find((index) => levels[index].graph && !records[index].isWon);
}

function showProgress() {
  const { index } = current;
  byId("place").textContent = `${tickOf(index)}${index + 1} of ${levels.length}`;
  byId("progress").textContent = levels.length > 1 ? winsOf(records) : "";
  for (const option of byId("level").options) {
    option.textContent = tickOf(option.index) + labelOf(option.index);
  }
}

// A level's time is that in which it is on show and being played.
function setClock() {
  const isSeen = !document.hidden && !byId("results").open;
  records[current.index].setClock(isSeen && activity instanceof Play && !current.attempt.isWon);
}

function openResults() {
  const entries = levels.map(({ par }, index) => {
    return { label: labelOf(index), par, open: () => openLevel(index) };
  });
  records[current.index].setClock(false);
  showResults(pack, entries, records);
}

const playListener = {
  playtest,

  note(event, counts) {
    records[current.index].note(event, current.attempt, counts);
    setClock();
    showProgress();
  },

  // What the winner is told, and where to go next.
  afterWin() {
    const next = nextToWin(current.index + 1);
    if (next !== undefined && next !== current.index) {
      return { offer: { label: "Next level", take: () => openLevel(next) } };
    }
    const news = levels.length > 1 ? `${winsOf(records)}.` : "";
    return { news, offer: { label: RESULTS, take: openResults } };
  },
};

function setMode(mode) {
  const { level, board, attempt } = current;
  activity?.close();
  activity =
    mode === "play"
      ? new Play(attempt, board, playListener)
      : new Replay(solutionTimeline(level, board, playtest));
  setClock();
}

function openLevel(index) {
  if (!levels[index]) return;
  if (current) records[current.index].setClock(false);
  const level = readLevel(levels[index]);
  const attempt = level.graph && new Attempt(level, records[index].history);
  current = { index, level, board: openBoard(level), attempt };
  if (attempt?.isWon) records[index].best ??= attempt.moveCount;
  byId("level").selectedIndex = index;
  showProgress();
  enable(byId("previous-level"), index > 0);
  enable(byId("next-level"), index + 1 < levels.length);
  byId("name").textContent = nameOf(index);
  byId("goal").textContent = level.goal ?? "";
  byId("board").setAttribute("aria-label", `Board of ${level.name}`);
  byId("play-mode").hidden = !attempt;
  explainLevel(level, levels.slice(0, index));
  const alone = level.solution ? ", so it has its replay alone" : "";
  remark(attempt ? "" : `This level is too large to play here${alone}.`);
  setMode(attempt ? "play" : "watch");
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
  openLevel(levels[index] ? index : (nextToWin(0) ?? 0));
}

function forgetAll() {
  if (!confirm("Forget every win and attempt in this pack?")) return;
  recordKeys.forEach((key, index) => {
    LevelRecord.forget(key);
    records[index] = new LevelRecord(key);
  });
  byId("results").close();
  openLevel(0);
}

// The pack may be open in another tab too, and neither must write over what the other has won.
function takeUpChange({ key }) {
  const index = recordKeys.indexOf(key);
  if (index < 0) return;
  const moves = String(records[index].history);
  records[index] = new LevelRecord(key);
  if (index === current.index && String(records[index].history) !== moves) openLevel(index);
  showProgress();
  setClock();
}

byId("title").textContent = pack.title;
byId("key-title").textContent = "How to play";
byId("levels").hidden = levels.length === 1;
byId("level").append(...levels.map(() => html("option")));
byId("previous-level").onclick = () => openLevel(current.index - 1);
byId("next-level").onclick = () => openLevel(current.index + 1);
byId("hint").hidden = byId("watch-mode").hidden = playtest;
byId("play-mode").onclick = () => {
  setMode("play");
  focusBoard();
};
byId("watch-mode").onclick = () => {
  setMode("watch");
  activity.run();
  focusBoard();
};
byId(playtest ? "open-log" : "open-results").hidden = false;
byId("open-log").onclick = byId("open-results").onclick = openResults;
byId("forget").onclick = forgetAll;
byId("close-results").onclick = () => byId("results").close();
byId("results").onclose = setClock;

// After a choice by pointer, the arrow keys should move pieces and not change the level again.
let isPointing = false;
byId("level").addEventListener("pointerdown", () => (isPointing = true));
byId("level").addEventListener("keydown", () => (isPointing = false));
byId("level").onchange = () => {
  openLevel(byId("level").selectedIndex);
  if (isPointing) focusBoard();
};

addEventListener("hashchange", openLinkedLevel);
addEventListener("storage", takeUpChange);
addEventListener("pagehide", () => records[current.index].setClock(false));
document.addEventListener("visibilitychange", setClock);
openLinkedLevel();
