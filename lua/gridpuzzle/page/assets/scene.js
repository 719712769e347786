// A scene is what the board shows: cells, pieces, flags, or a text. No scene is ever changed.
// A piece keeps its id from scene to scene, and has `parts`: its cells, from its top left corner.
import { apart, cellOf, indexOf, least, sameCell } from "./grid.js";

const ONE_CELL = [{ row: 0, col: 0 }];
const JOINED_SHAPES = ["car", "block"];

let lastPieceId = 0;

export const cellsOf = (piece) =>
  piece.parts.map((part) => ({ row: piece.row + part.row, col: piece.col + part.col }));

export const pieceAt = (scene, cell) =>
  scene.pieces.find((piece) => cellsOf(piece).some((own) => sameCell(own, cell)));

// The cells of one piece in a drawing: those that touch and look alike, if its shape joins them.
function cellsJoinedTo(level, picture, first) {
  const joined = new Set([first]);
  if (!JOINED_SHAPES.includes(level.looks[picture[first]].shape)) return [first];
  for (const index of joined) {
    const { col } = cellOf(level, index);
    const beside = [col > 1 && index - 1, col < level.cols && index + 1];
    for (const next of [...beside, index - level.cols, index + level.cols]) {
      if (picture[next] === picture[first]) joined.add(next);
    }
  }
  return [...joined].sort((a, b) => a - b);
}

function piecesIn(level, picture) {
  const taken = new Set();
  return picture.flatMap((look, index) => {
    if (!level.looks[look].moves || taken.has(index)) return [];
    const indices = cellsJoinedTo(level, picture, index);
    for (const own of indices) taken.add(own);
    const cells = indices.map((own) => cellOf(level, own));
    const { row } = cells[0];
    const { col } = least(cells, (cell) => cell.col);
    const parts = cells.map((cell) => ({ row: cell.row - row, col: cell.col - col }));
    return { row, col, look, parts, form: JSON.stringify([look, parts]) };
  });
}

// A drawing does not say which piece is which: take those that stayed, and then the nearest.
function identify(pieces, earlier) {
  const place = ({ row, col, form }) => `${row} ${col} ${form}`;
  const unclaimed = new Map(earlier.map((piece) => [place(piece), piece]));
  const claim = (piece, old) => {
    piece.id = old?.id;
    if (old) unclaimed.delete(place(old));
  };
  for (const piece of pieces) claim(piece, unclaimed.get(place(piece)));
  for (const piece of pieces.filter(({ id }) => !id)) {
    const alike = [...unclaimed.values()].filter(({ form }) => form === piece.form);
    const nearest = least(alike, (old) => apart(old, piece));
    claim(piece, nearest);
    piece.id ??= ++lastPieceId;
  }
  return pieces;
}

// Under a drawing's piece lies what was last seen there, or else the floor.
function sceneOfDrawing(level, picture, before) {
  const floor = level.looks.length - 1;
  const beneath = (index) =>
    level.looks[before.cells[index]]?.shape === "wall" ? floor : (before.cells[index] ?? floor);
  const cells = picture.map((look, index) => (level.looks[look].moves ? beneath(index) : look));
  return { picture, cells, pieces: identify(piecesIn(level, picture), before.pieces), flags: [] };
}

export function firstScene(level) {
  const empty = { cells: [], pieces: [], flags: [] };
  if (level.texts) return { ...empty, text: level.text };
  if (!level.pieces) return sceneOfDrawing(level, level.cells, empty);
  return {
    cells: level.cells,
    pieces: level.pieces.map((piece) => ({ ...piece, id: ++lastPieceId, parts: ONE_CELL })),
    flags: level.flags.map((flag) => flag.value),
  };
}

function painted(level, cells, paints) {
  const result = paints.length ? [...cells] : cells;
  for (const paint of paints) result[indexOf(level, paint)] = paint.look;
  return result;
}

export const pathOf = (action, piece) =>
  action.paths.find((path) => sameCell(path.points[0], piece));

export function sceneAfter(level, scene, action) {
  if (action.refusal !== undefined) return scene;
  if (level.texts) return { ...scene, text: action.text };
  if (scene.picture) {
    return sceneOfDrawing(level, painted(level, scene.picture, action.paints), scene);
  }
  const pieces = scene.pieces.flatMap((piece) => {
    const path = pathOf(action, piece);
    const { row, col } = path?.points.at(-1) ?? piece;
    return path?.vanishes ? [] : { ...piece, row, col };
  });
  const flags = [...scene.flags];
  for (const [flag, value] of action.flags) flags[flag] = value;
  return { cells: painted(level, scene.cells, action.paints), pieces, flags };
}
