// Works out which move a heading, a tap or a drag means, and where a move leads.
import { isLegal } from "./attempt.js";
import {
  HEADINGS,
  along,
  angleOf,
  apart,
  headingTo,
  isOn,
  least,
  minus,
  plus,
  rounded,
  sameCell,
} from "./grid.js";
import { cellsOf, covers, tileAt } from "./pieces.js";
import { pathOf, pieceAt, sceneAfter } from "./scene.js";

const STEERED_SHAPES = ["player", "snake", "ring"];

// How far `to` lies beyond `from`, that way.
function progressTo(from, to, heading) {
  const { row, col } = HEADINGS[heading];
  return ((to.row - from.row) * row + (to.col - from.col) * col) / Math.hypot(row, col);
}

// The heading that points most nearly that way on the screen.
export function headingAmong(headings, from, to) {
  const turn = (heading) => angleOf(minus(to, from)) - angleOf(HEADINGS[heading]);
  return least(headings, (heading) => -Math.cos((turn(heading) * Math.PI) / 180));
}

const isSnake = (level, piece) => level.looks[piece.look].shape === "snake";

// The cell of a chosen piece that goes first.
function frontOf(level, scene, { cell, heading, legs }) {
  const piece = pieceAt(scene, cell);
  if (!piece || isSnake(level, piece)) return cell;
  return least(cellsOf(piece), (own) => -progressTo(cell, own, legs?.at(-1)[0] ?? heading));
}

export function destinationOf(level, scene, edge) {
  const [piece, front] = [pieceAt(scene, edge.cell), frontOf(level, scene, edge)];
  const known =
    pathOf(edge.action, edge.cell)?.points.at(-1) ?? (edge.offset && plus(front, edge.offset));
  if (known) return known;
  const after = piece && !isSnake(level, piece) ? sceneAfter(level, scene, edge.action).pieces : [];
  const end = after.find(({ id }) => id === piece.id);
  return end && !sameCell(end, piece)
    ? plus(front, minus(end, piece))
    : along(front, edge.heading, 1);
}

// The shortest of the moves that way; a legal one if there is any.
export const edgeToward = (edges, heading) =>
  least(
    edges.filter((edge) => edge.heading === heading),
    (edge) => (edge.distance ?? 1) + (isLegal(edge) ? 0 : 1e6),
  );

// The piece that bare headings move, if it is clear which that is.
export function steeredPiece(level, scene) {
  const players = scene.pieces.filter(
    ({ look }) => STEERED_SHAPES.includes(level.looks[look].shape) && !level.looks[look].link,
  );
  const movers = players.length ? players : scene.pieces;
  return movers.length === 1 && !level.tilts ? movers[0] : undefined;
}

// What a tap is measured from: a piece, or else the board's middle.
function pivotOf(level, piece) {
  if (!piece) return { row: (level.rows + 1) / 2, col: (level.cols + 1) / 2 };
  const { row, col } = isSnake(level, piece) ? piece.parts[0] : piece.parts.at(-1);
  return plus(piece, { row: row / 2, col: col / 2 });
}

// A tap on a cell or a domino beside a piece means the way to that one, wherever on it the tap falls.
// Another domino is out of reach; any other tap goes by its side of the piece, or of the board.
export function headingTapped(level, scene, piece, place) {
  const pivot = pivotOf(level, piece);
  const cell = rounded(place);
  if (piece && isOn(level, cell)) {
    const halves = tileAt(level, scene.cells, cell);
    const middle = { row: cell.row, col: (halves[0].col + halves.at(-1).col) / 2 };
    const leadsThere = (heading) =>
      sameCell(along(pivot, heading, HEADINGS[heading].row ? 1 : halves.length), middle);
    const heading = level.headings.find(leadsThere);
    if (heading || (halves.length > 1 && piece.parts.length > 1)) return heading;
  }
  return apart(pivot, place) > 0.4 ? headingAmong(level.headings, pivot, place) : undefined;
}

// A tap on a destination, on a cell that the piece would cover, or anywhere in line with it.
export function edgeToCell(level, scene, edges, cell) {
  const headed = edges.filter((edge) => edge.heading);
  const miss = (edge) => apart(destinationOf(level, scene, edge), cell);
  const legal = headed.filter(isLegal);
  const covering = legal.filter(({ offset, cell: own }) => {
    const piece = pieceAt(scene, own);
    return offset && piece && covers(piece, minus(cell, offset));
  });
  const inLine = headed.filter((edge) => {
    const front = frontOf(level, scene, edge);
    return apart(front, cell) - progressTo(front, cell, edge.heading) < 1e-9;
  });
  return (
    legal.find((edge) => miss(edge) === 0) ??
    least(covering, (edge) => edge.distance) ??
    least(inLine, miss)
  );
}

// Where a piece that is pulled by `pull` can be: the nearest move, if that is nearer than staying,
// and an offset that leans on from there towards a neighbouring one.
export function dragged(edges, pull) {
  const stops = [
    { offset: { row: 0, col: 0 } },
    ...edges.filter((edge) => edge.offset && isLegal(edge)),
  ];
  const nearest = least(stops, ({ offset }) => apart(offset, pull));
  const leans = ["row", "col"].map((axis) => {
    const lean = {
      row: 0,
      col: 0,
      [axis]: Math.max(-0.5, Math.min(pull[axis] - nearest.offset[axis], 0.5)),
    };
    const next = plus(nearest.offset, { row: Math.sign(lean.row), col: Math.sign(lean.col) });
    return stops.some(({ offset }) => sameCell(offset, next))
      ? plus(nearest.offset, lean)
      : nearest.offset;
  });
  return { edge: nearest.action && nearest, offset: least(leans, (lean) => apart(lean, pull)) };
}

export const nearestToward = (cells, from, heading) =>
  least(
    cells.filter((cell) => !sameCell(cell, from) && headingTo(from, cell) === heading),
    (cell) => apart(from, cell),
  );

// The arrow that points a move out. `steered` is the piece that a bare heading would move.
export function arrowFor(level, scene, edge, steered) {
  if (!edge.heading || level.texts) return undefined;
  const heading = edge.legs?.at(-1)[0] ?? edge.heading;
  if (edge.offset) return { heading, cell: destinationOf(level, scene, edge) };
  const from = edge.cell ? frontOf(level, scene, edge) : pivotOf(level, steered);
  return { heading, cell: along(from, heading, level.tilts ? level.rows + level.cols : 0.8) };
}
