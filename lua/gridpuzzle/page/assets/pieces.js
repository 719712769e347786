// Finds the pieces in a picture, and tells which is which from one picture to the next.
// A piece's `parts` are its cells, as offsets from its own; those of a snake run from head to tail.
// One that is parted from the cell in front of it, by a portal or an edge, has the `way` there.
// One of a group has its own look, with its `bonds`, as `joined`.
import {
  HEADINGS,
  ORTHOGONAL,
  apart,
  cellOf,
  headingTo,
  indexOf,
  isOn,
  least,
  minus,
  plus,
  sameCell,
} from "./grid.js";

export const ONE_CELL = [{ row: 0, col: 0 }];
const JOINED_SHAPES = ["car", "block"];

let lastPieceId = 0;

export const newPieceId = () => ++lastPieceId;

export const cellsOf = (piece) => piece.parts.map((part) => plus(piece, part));

export const covers = (piece, cell) => cellsOf(piece).some((own) => sameCell(own, cell));

// Halves pair up from the left of each run of them.
export function isRightHalf(level, cells, index) {
  let run = 0;
  while (run < index % level.cols && level.looks[cells[index - run - 1]].shape === "domino") run++;
  return run % 2 === 1;
}

// A cell, or both halves of the domino that it belongs to.
export function tileAt(level, cells, cell) {
  const index = indexOf(level, cell);
  if (level.looks[cells[index]].shape !== "domino") return [cell];
  const left = cellOf(level, index - (isRightHalf(level, cells, index) ? 1 : 0));
  return [left, plus(left, HEADINGS.R)];
}

// The cells that bonds join or, under rules without them, those that touch and look alike.
function cellsJoinedTo(level, picture, first) {
  const joined = new Set([first]);
  for (const index of joined) {
    const { bonds } = level.looks[picture[index]];
    for (const heading of bonds ?? ORTHOGONAL) {
      const cell = plus(cellOf(level, index), HEADINGS[heading]);
      const next = isOn(level, cell) ? picture[indexOf(level, cell)] : undefined;
      if (bonds ? level.looks[next]?.bonds : next === picture[first])
        joined.add(indexOf(level, cell));
    }
  }
  return [...joined].sort((a, b) => a - b).map((index) => cellOf(level, index));
}

// The look of each cell of a snake's body has a `link` to the next cell towards the head.
function bodiesIn(level, picture) {
  const behind = new Map();
  picture.forEach((look, index) => {
    const { link } = level.looks[look];
    if (link) behind.set(indexOf(level, plus(cellOf(level, index), link)), index);
  });
  return behind;
}

// The heading by which a body's cell leaves, if the next one does not lie there.
function wayAcrossGap(link) {
  const step = HEADINGS[link?.heading];
  if (!step || sameCell(step, link)) return undefined;
  const isOtherLattice = !ORTHOGONAL.includes(link.heading) && apart(link, ONE_CELL[0]) < 2;
  return isOtherLattice ? undefined : link.heading;
}

export function piecesIn(level, picture, floor) {
  const [pieces, taken, behind] = [[], new Set(), bodiesIn(level, picture)];
  const cellsFrom = (index) => {
    const [look, cell] = [level.looks[picture[index]], cellOf(level, index)];
    if (look.parts) return look.parts.map((part) => plus(cell, part));
    if (look.bonds || JOINED_SHAPES.includes(look.shape))
      return cellsJoinedTo(level, picture, index);
    if (look.shape === "ring") return tileAt(level, floor, cell);
    const chain = new Set([index]);
    for (const at of look.shape === "snake" ? chain : []) {
      if (behind.has(at) && !taken.has(behind.get(at))) chain.add(behind.get(at));
    }
    return [...chain].map((at) => cellOf(level, at));
  };
  const add = (look, index) => {
    if (!level.looks[look].moves || taken.has(index)) return;
    const cells = cellsFrom(index);
    const isSnake = level.looks[look].shape === "snake";
    const left = { row: cells[0].row, col: least(cells, ({ col }) => col).col };
    const own = isSnake ? cells[0] : left;
    const parts = cells.map((cell) => {
      const partLook = level.looks[picture[indexOf(level, cell)]];
      const joined = level.looks[look].bonds ? partLook : undefined;
      return { ...minus(cell, own), way: wayAcrossGap(partLook?.link), joined };
    });
    const isSpread = level.looks[look].shape !== "ring" && !level.looks[look].parts;
    for (const cell of isSpread ? cells : []) taken.add(indexOf(level, cell));
    pieces.push({ ...own, look, parts, form: JSON.stringify([look, isSnake || parts]) });
  };
  picture.forEach((look, index) => level.looks[look].link || add(look, index));
  // What is left of bodies has been cut off from its head, by a portal perhaps. Fronts go first.
  const isFront = (index) => {
    const ahead = indexOf(level, plus(cellOf(level, index), level.looks[picture[index]].link));
    return !level.looks[picture[ahead]]?.link || taken.has(ahead);
  };
  const bodies = [...picture.keys()].filter((index) => level.looks[picture[index]].link);
  for (const index of [...bodies.filter(isFront), ...bodies]) add(picture[index], index);
  return pieces;
}

// A picture does not say which piece is which. Take those that stayed, then the one that the move
// names, and then the nearest, unless pieces of that form have come or gone.
export function identify(pieces, earlier, { cell, heading } = {}) {
  const key = ({ row, col, form }) => `${row} ${col} ${form}`;
  const unclaimed = new Map(earlier.map((piece) => [key(piece), piece]));
  const claim = (piece, old) => {
    if (!piece || !old) return;
    piece.id = old.id;
    piece.facing = sameCell(old, piece) ? old.facing : (heading ?? headingTo(old, piece));
    unclaimed.delete(key(old));
  };
  const [olds, news] = [() => [...unclaimed.values()], () => pieces.filter(({ id }) => !id)];
  const alike = (some, { form }) => some.filter((piece) => piece.form === form);
  const isInLine = (old, piece) => {
    const { row, col } = minus(piece, old);
    return heading && row * HEADINGS[heading].col === col * HEADINGS[heading].row;
  };
  const misfit = (old, piece) => apart(old, piece) + (isInLine(old, piece) ? 0 : 1e4);

  for (const piece of pieces) claim(piece, unclaimed.get(key(piece)));
  const mover = heading && cell && olds().find((old) => covers(old, cell));
  if (mover)
    claim(
      least(alike(news(), mover), (piece) => misfit(mover, piece)),
      mover,
    );
  const closest = (piece) =>
    Math.min(1e9, ...alike(olds(), piece).map((old) => misfit(old, piece)));
  const waiting = news().map((piece) => ({ piece, gap: closest(piece) }));
  for (const { piece } of waiting.sort((a, b) => a.gap - b.gap)) {
    const candidates = alike(olds(), piece);
    const nearest = least(candidates, (old) => misfit(old, piece));
    const isEven = candidates.length === alike(news(), piece).length;
    if (nearest && (isEven || isInLine(nearest, piece))) claim(piece, nearest);
  }
  for (const piece of news()) piece.id = newPieceId();
  return pieces;
}
