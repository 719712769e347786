// The way that each piece takes between two scenes. Where an action does not give it, it is guessed.
import {
  HEADINGS,
  ORTHOGONAL,
  along,
  apart,
  headingTo,
  indexOf,
  isOn,
  minus,
  plus,
  rounded,
  sameCell,
} from "./grid.js";
import { isGround } from "./ground.js";
import { cellsOf } from "./pieces.js";
import { pathOf, pieceAt } from "./scene.js";
import { crawlOf } from "./snakes.js";

const TRAVELLERS = ["ball", "robot", "player", "box", "tile", "snake"];

const lookAt = (level, scene, cell) =>
  isOn(level, cell) ? level.looks[scene.cells[indexOf(level, cell)]] : { shape: "void" };

// A shortest way of single steps, round walls and other pieces.
function wayRound(level, scene, piece, end) {
  const others = scene.pieces.filter(({ id }) => id !== piece.id).flatMap(cellsOf);
  const filled = new Set(others.map((cell) => indexOf(level, cell)));
  const isFree = (cell) =>
    !["wall", "void"].includes(lookAt(level, scene, cell).shape) &&
    !filled.has(indexOf(level, cell));
  const ways = new Map([[indexOf(level, rounded(piece)), [rounded(piece)]]]);
  for (const way of ways.values()) {
    if (sameCell(way.at(-1), end)) return [piece, ...way.slice(1, -1), end];
    for (const next of ORTHOGONAL.map((heading) => along(way.at(-1), heading, 1))) {
      const fits = piece.parts.every((part) => isFree(plus(next, part)));
      if (fits && !ways.has(indexOf(level, next))) ways.set(indexOf(level, next), [...way, next]);
    }
  }
}

function crossesWall(level, scene, from, to) {
  const steps = Math.round(apart(from, to));
  const partWay = (axis, step) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
  for (let step = 1; step < steps; step++) {
    const cell = rounded({ row: partWay("row", step), col: partWay("col", step) });
    if (lookAt(level, scene, cell).shape === "wall") return true;
  }
  return false;
}

function guessPath(level, scene, piece, end, { heading, slides } = {}) {
  const orJump = (from) => ({ ...end, jumps: crossesWall(level, scene, from, end) });
  // A snake in two parts has no one way to go.
  if ([...piece.parts, ...end.parts].some(({ way }) => way)) return { points: [end] };
  const crawl = level.looks[piece.look].shape === "snake" && crawlOf(piece, end);
  if (crawl) {
    const landing = minus(end, crawl.fall);
    return { points: [landing, { ...landing, waits: true }, orJump(landing)], crawl };
  }
  if (!heading) return { points: [piece, end] };
  if (slides) return { points: wayRound(level, scene, piece, end) ?? [piece, end] };
  const [step, { row, col }] = [HEADINGS[heading], minus(end, piece)];
  const onward = row * step.row + col * step.col;
  const ahead = plus(piece, step);
  if (lookAt(level, scene, ahead).shape === "portal" && apart(ahead, end) > 0) {
    return { points: [piece, ahead, { ...end, jumps: true }] };
  }
  if (level.edge === "open" && onward < -1) return { points: [piece, { ...end, jumps: true }] };
  // One step that way and then more across it is most likely a push and a fall.
  const turns = row && col && onward === 1 && !(step.row && step.col);
  return { points: turns ? [piece, ahead, orJump(ahead)] : [piece, orJump(piece)] };
}

// Rules may take a piece off without bringing it to where it leaves. One that was pushed goes into a
// hole ahead of it. One that is all that a move changes goes up to the first thing in its way.
function wayOut(level, scene, piece, heading, isAlone) {
  const isPlain = (cell) =>
    lookAt(level, scene, cell).shape === "floor" && isGround(lookAt(level, scene, cell));
  if (!heading || !TRAVELLERS.includes(level.looks[piece.look].shape) || !isPlain(piece))
    return [piece];
  let end = along(piece, heading, 1);
  if (["hole", "water"].includes(lookAt(level, scene, end).shape)) return [piece, end];
  if (!isAlone) return [piece];
  if (!isOn(level, end)) return [piece, end];
  while (isPlain(end) && !pieceAt(scene, end)) end = along(end, heading, 1);
  return ["wall", "void"].includes(lookAt(level, scene, end).shape) ? [piece] : [piece, end];
}

function lastHeadingOf({ id }, journeys) {
  const [from, to] = journeys.find(({ piece }) => piece.id === id)?.path.points.slice(-2) ?? [];
  return to && !sameCell(from, to) ? headingTo(from, to) : undefined;
}

// The pieces that differ between the scenes, each with its path. A later leg of a move has no
// action, but the journeys of the leg before it.
export function journeysBetween(level, from, to, action, earlier = []) {
  const ends = new Map(to.pieces.map((piece) => [piece.id, piece]));
  const hasStayed = (piece) => ends.has(piece.id) && sameCell(piece, ends.get(piece.id));
  const isAlone = from.pieces.filter((piece) => !hasStayed(piece)).length === 1;
  const journeys = from.pieces.flatMap((piece) => {
    const end = ends.get(piece.id);
    const path = action && pathOf(action, piece);
    ends.delete(piece.id);
    if (path) return { piece, path };
    if (!end) {
      const heading = action?.move.heading ?? lastHeadingOf(piece, earlier);
      const points = wayOut(level, from, piece, heading, isAlone);
      return { piece, path: { points, vanishes: true } };
    }
    if (sameCell(piece, end) && JSON.stringify(piece.parts) === JSON.stringify(end.parts))
      return [];
    return { piece: end, path: guessPath(level, from, piece, end, action?.move) };
  });
  for (const piece of ends.values()) {
    journeys.push({ piece, path: { points: [piece], appears: true } });
  }
  return journeys;
}
