// What a move's name tells about how to make it. A name of no form known here is only a name.
import { HEADINGS, ORTHOGONAL, along, headingTo, isOn, minus } from "./grid.js";

const CELL = /^(\d+),(\d+)$/;
const WORD = /^\p{L}[\p{L}\d_-]{2,}$/u;
const DIAGONAL = /^[UD][LR]$/;
const PATH = /^([LRUD]\d{0,4})+$/;

const headingNamed = (word) =>
  Object.keys(HEADINGS).find((key) => word === key || word.toLowerCase() === HEADINGS[key].name);

function cellNamed(word, level) {
  const [, row, col] = word.match(CELL) ?? [];
  const cell = { row: Number(row), col: Number(col) };
  return isOn(level, cell) ? cell : undefined;
}

// "R4" or "DDR". Its heading is that of its first step.
function readPath(text) {
  const legs = [...text.matchAll(/(\D)(\d*)/g)].map(([, way, count]) => [way, Number(count || 1)]);
  return {
    heading: legs[0][0],
    legs,
    distance: legs.reduce((sum, [, count]) => sum + count, 0),
    offset: legs.reduce((cell, leg) => along(cell, ...leg), { row: 0, col: 0 }),
    slides: true,
  };
}

function readMove(name, level, slides) {
  const [subject, way, ...more] = name.split(":");
  const cell = cellNamed(subject, level);
  if (way === undefined) return cell ? { cell } : { heading: headingNamed(name) };
  const [heading, target] = [headingNamed(way), cellNamed(way, level)];
  if (more.length) return {};
  if (heading && level.looks.some(({ char }) => char === subject))
    return { char: subject, heading };
  if (heading && WORD.test(subject)) return { mode: subject, heading };
  if (!cell)
    return WORD.test(way) && headingNamed(subject)
      ? { mode: way, heading: headingNamed(subject) }
      : {};
  if (slides && PATH.test(way)) return { cell, ...readPath(way) };
  if (!target) return heading ? { cell, heading } : {};
  const offset = minus(target, cell);
  const distance = Math.abs(offset.row) + Math.abs(offset.col);
  return { cell, heading: headingTo(cell, target), offset, distance };
}

// Where pieces slide any distance, "DR" is down and then right, and elsewhere it is a diagonal.
export function readMoves(names, level) {
  const ways = names.map((name) => name.match(/^\d+,\d+:(.*)/)?.[1] ?? "");
  const isPath = (way) => PATH.test(way) && !ORTHOGONAL.includes(way);
  const hasBlocks = level.looks.some(({ parts }) => parts);
  const slides = ways.some((way) => isPath(way) && (hasBlocks || !DIAGONAL.test(way)));
  const moves = names.map((name) => ({ name, ...readMove(name, level, slides) }));
  // Space chooses either a mode or a piece. Where there are both, moves with a mode are buttons.
  const choosesOnBoard = moves.some((move) => move.cell || move.char);
  return moves.map((move) => (move.mode && choosesOnBoard ? { name: move.name } : move));
}

export const namesPiece = (move) => Boolean(move.heading && (move.cell || move.char));
