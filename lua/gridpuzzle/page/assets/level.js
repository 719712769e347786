// Unpacks a level: its start, its solution, and the actions of engine/scene/actions.lua.
import { readAll, readNumbers } from "./digits.js";
import { ORTHOGONAL } from "./grid.js";
import { readMoves } from "./moves.js";
import { firstScene } from "./scene.js";

const [END, LIFT, GLIDE, JUMP, VANISH, PAINT, FLAG, WRITE, STAGE, SHUT, FLOOR] = Array(11).keys();

function readRun(digits) {
  const run = { paths: [], paints: [], flags: [], shuts: [] };
  const cell = () => ({ row: digits.next(), col: digits.next() });
  for (let effect = digits.next(); effect !== END; effect = digits.next()) {
    const path = run.paths.at(-1);
    if (effect === LIFT) run.paths.push({ points: [cell()], vanishes: false });
    if (effect === GLIDE) path.points.push(cell());
    if (effect === JUMP) path.points.push({ ...cell(), jumps: true });
    if (effect === VANISH) path.vanishes = true;
    if (effect === PAINT) run.paints.push({ ...cell(), look: digits.next() });
    if (effect === FLOOR) run.paints.push({ ...cell(), look: digits.next(), isFloor: true });
    if (effect === FLAG) run.flags.push([digits.next(), digits.next()]);
    if (effect === WRITE) run.text = digits.next();
    if (effect === STAGE) run.endsStage = true;
    if (effect === SHUT) run.shuts.push([digits.next(), digits.next()]);
  }
  return run;
}

function readAction(digits, words, moves, runs) {
  const action = { move: moves[digits.next()], paths: [], paints: [], flags: [], shuts: [] };
  // For each board that is shown on the way, how many of the paints make it.
  action.stages = [];
  action.refusal = words[digits.next() - 1];
  for (let number = digits.next(); number !== END; number = digits.next()) {
    const run = runs[number - 1];
    action.paths.push(...run.paths);
    action.paints.push(...run.paints);
    action.flags.push(...run.flags);
    action.shuts.push(...run.shuts);
    if (run.endsStage) action.stages.push(action.paints.length);
    action.text = run.text;
  }
  return action;
}

// Takes in what `data` has gained since the level was read. Its lists only ever grow.
export function extendLevel(level, data) {
  const { read } = level;
  const hasNewWords = data.words.length > read.moves.length;
  if (hasNewWords) read.moves = readMoves(data.words, level);
  for (const run of readAll(data.runs.slice(read.runDigits), readRun)) read.runs.push(run);
  const actionIn = (digits) => readAction(digits, data.words, read.moves, read.runs);
  for (const action of readAll(data.actions.slice(read.actionDigits), actionIn)) {
    level.actions.push(action);
    read.made.add(action.move.name);
  }
  read.runDigits = data.runs.length;
  read.actionDigits = data.actions.length;
  level.texts = data.texts;
  level.values = data.values;
  level.moves = read.moves.filter((move) => read.made.has(move.name));
  const used = new Set(level.moves.map((move) => move.heading));
  const hasDiagonals = [...used].some((heading) => heading?.length === 2);
  level.headings = hasDiagonals ? [...used].filter(Boolean) : ORTHOGONAL;
}

export function readLevel(data) {
  const level = { flags: [], targets: [], edge: "wall", ...data, actions: [] };
  level.looks = [...(data.looks ?? []), { shape: "floor" }];
  level.cells = readNumbers(data.cells ?? "");
  level.floor = readNumbers(data.floor ?? "");
  level.thinWalls = readNumbers(data.thinWalls ?? "");
  level.read = { moves: [], runs: [], made: new Set(), runDigits: 0, actionDigits: 0 };
  extendLevel(level, data);
  if (data.solution !== undefined) {
    level.solution = readNumbers(data.solution).map((number) => level.actions[number]);
  }
  level.start = firstScene(level);
  return level;
}
