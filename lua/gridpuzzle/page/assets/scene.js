// A scene is what the board shows: cells, pieces, flags, or a text. No scene is ever changed.
// A piece keeps its id from scene to scene.
import { indexOf, sameCell } from "./grid.js";
import { ONE_CELL, covers, identify, newPieceId, piecesIn } from "./pieces.js";

export const pieceAt = (scene, cell) => scene.pieces.findLast((piece) => covers(piece, cell));

// The cell that a move begins on, where it names a piece by its character.
export function located(level, scene, move) {
  const piece = move.char && scene.pieces.find(({ look }) => level.looks[look].char === move.char);
  return piece ? { ...move, cell: { row: piece.row, col: piece.col } } : move;
}

// Under a picture's piece lies the floor, if that is known, or else what was last seen there.
function sceneOfPicture(level, { picture, floor }, before, move) {
  const bare = level.looks.length - 1;
  const beneath = (index) =>
    floor[index] ??
    (level.looks[before.cells[index]]?.shape === "wall" ? bare : (before.cells[index] ?? bare));
  const cells = picture.map((look, index) => (level.looks[look].moves ? beneath(index) : look));
  const pieces = identify(piecesIn(level, picture, cells), before.pieces, move);
  return { picture, floor, cells, pieces };
}

export function firstScene(level) {
  const empty = {
    cells: [],
    pieces: [],
    flags: level.flags.map((flag) => flag.value),
    shut: level.shut ?? [],
  };
  if (level.texts) return { ...empty, text: level.text };
  const layers = { picture: level.cells, floor: level.floor };
  if (!level.pieces) return { ...empty, ...sceneOfPicture(level, layers, empty) };
  const pieces = level.pieces.map((piece) => ({ ...piece, id: newPieceId(), parts: ONE_CELL }));
  return { ...empty, cells: level.cells, pieces };
}

function painted(level, cells, paints) {
  const result = paints.length ? [...cells] : cells;
  for (const paint of paints) result[indexOf(level, paint)] = paint.look;
  return result;
}

export const pathOf = (action, piece) =>
  action.paths.find((path) => sameCell(path.points[0], piece));

function updated(values, changes) {
  const result = [...values];
  for (const [index, value] of changes) result[index] = value;
  return result;
}

// The scene after an action's paints. Its `via` lists those of the stages on the way.
function repainted(level, scene, action) {
  const scenes = [];
  for (const count of [...action.stages, action.paints.length]) {
    const paints = action.paints.slice(0, count);
    const picture = painted(
      level,
      scene.picture,
      paints.filter(({ isFloor }) => !isFloor),
    );
    const floor = painted(
      level,
      scene.floor,
      paints.filter(({ isFloor }) => isFloor),
    );
    const move = scenes.length ? undefined : located(level, scene, action.move);
    scenes.push(sceneOfPicture(level, { picture, floor }, scenes.at(-1) ?? scene, move));
  }
  return { ...scenes.pop(), via: scenes };
}

// Where an action leads, or how far it goes before it is refused.
export function outcomeOf(level, scene, action) {
  if (level.texts) return { ...scene, text: action.text };
  const flags = updated(scene.flags, action.flags);
  const shut = updated(scene.shut, action.shuts);
  if (scene.picture) return { ...repainted(level, scene, action), flags, shut };
  const pieces = scene.pieces.flatMap((piece) => {
    const path = pathOf(action, piece);
    const { row, col } = path?.points.at(-1) ?? piece;
    return path?.vanishes ? [] : { ...piece, row, col };
  });
  return { cells: painted(level, scene.cells, action.paints), pieces, flags, shut };
}

export const sceneAfter = (level, scene, action) =>
  action.refusal === undefined ? outcomeOf(level, scene, action) : scene;
