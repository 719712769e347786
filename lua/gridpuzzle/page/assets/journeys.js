// The way that each piece takes between two scenes. Where an action does not give it, it is guessed.
import {
  HEADINGS,
  ORTHOGONAL,
  along,
  indexOf,
  isOn,
  minus,
  plus,
  rounded,
  sameCell,
} from "./grid.js";
import { cellsOf } from "./pieces.js";
import { pathOf } from "./scene.js";
import { crawlOf } from "./snakes.js";

// A shortest way of single steps, round walls and other pieces.
function wayRound(level, scene, piece, end) {
  const others = scene.pieces.filter(({ id }) => id !== piece.id).flatMap(cellsOf);
  const filled = new Set(others.map((cell) => indexOf(level, cell)));
  const isFree = (cell) =>
    isOn(level, cell) &&
    !filled.has(indexOf(level, cell)) &&
    !["wall", "void"].includes(level.looks[scene.cells[indexOf(level, cell)]].shape);
  const ways = new Map([[indexOf(level, rounded(piece)), [rounded(piece)]]]);
  for (const way of ways.values()) {
    if (sameCell(way.at(-1), end)) return [piece, ...way.slice(1, -1), end];
    for (const next of ORTHOGONAL.map((heading) => along(way.at(-1), heading, 1))) {
      const fits = piece.parts.every((part) => isFree(plus(next, part)));
      if (fits && !ways.has(indexOf(level, next))) ways.set(indexOf(level, next), [...way, next]);
    }
  }
}

function guessPath(level, scene, piece, end, { heading, slides } = {}) {
  const crawl = level.looks[piece.look].shape === "snake" && crawlOf(piece, end);
  if (crawl) {
    const landing = minus(end, crawl.fall);
    return { points: [landing, { ...landing, waits: true }, end], crawl };
  }
  if (!heading) return { points: [piece, end] };
  if (slides) return { points: wayRound(level, scene, piece, end) ?? [piece, end] };
  const [step, { row, col }] = [HEADINGS[heading], minus(end, piece)];
  const onward = row * step.row + col * step.col;
  if (level.edge === "open" && onward < -1) return { points: [piece, { ...end, jumps: true }] };
  // One step that way and then more across it is most likely a push and a fall.
  const turns = row && col && onward === 1 && !(step.row && step.col);
  return { points: turns ? [piece, plus(piece, step), end] : [piece, end] };
}

// The pieces that differ between the scenes, each with its path.
export function journeysBetween(level, from, to, action) {
  const ends = new Map(to.pieces.map((piece) => [piece.id, piece]));
  const journeys = from.pieces.flatMap((piece) => {
    const end = ends.get(piece.id);
    const path = action && pathOf(action, piece);
    ends.delete(piece.id);
    if (path) return { piece, path };
    if (!end) return { piece, path: { points: [piece], vanishes: true } };
    if (sameCell(piece, end) && JSON.stringify(piece.parts) === JSON.stringify(end.parts))
      return [];
    return { piece: end, path: guessPath(level, from, piece, end, action?.move) };
  });
  for (const piece of ends.values()) {
    journeys.push({ piece, path: { points: [piece], appears: true } });
  }
  return journeys;
}
