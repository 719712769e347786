// Works out which move a heading, a tap or a drag means, and where a move leads.
import { isLegal } from "./attempt.js";
import { HEADINGS, along, apart, headingTo, least, sameCell } from "./grid.js";
import { cellsOf, pathOf, pieceAt } from "./scene.js";

// How far `to` lies beyond `from`, that way.
export const progressTo = (from, to, heading) =>
  (to.row - from.row) * HEADINGS[heading].row + (to.col - from.col) * HEADINGS[heading].col;

// The cell of a chosen piece that goes first.
export function frontOf(scene, { cell, heading }) {
  const piece = pieceAt(scene, cell);
  return least(piece ? cellsOf(piece) : [cell], (own) => -progressTo(cell, own, heading));
}

export const destinationOf = (scene, edge) =>
  pathOf(edge.action, edge.cell)?.points.at(-1) ??
  along(frontOf(scene, edge), edge.heading, edge.distance ?? 1);

// Of the moves that way, the one whose distance is nearest; a legal one if there is any.
export function edgeToward(edges, heading, distance = 1) {
  const misfit = (edge) => Math.abs((edge.distance ?? 1) - distance) + (isLegal(edge) ? 0 : 1e6);
  return least(
    edges.filter((edge) => edge.heading === heading),
    misfit,
  );
}

// What a tap is measured from where no piece is chosen: the player, or else the board's middle.
export function pivotOf(level, scene) {
  const players = scene.pieces.filter((piece) => level.looks[piece.look].shape === "player");
  const movers = players.length ? players : scene.pieces;
  if (movers.length === 1 && !level.tilts) return movers[0];
  return { row: (level.rows + 1) / 2, col: (level.cols + 1) / 2 };
}

// A tap on a destination, or anywhere in line with the piece.
export function edgeToCell(scene, edges, cell) {
  const headed = edges.filter((edge) => edge.heading);
  const exact = headed.find((edge) => isLegal(edge) && sameCell(destinationOf(scene, edge), cell));
  const inLine = headed.filter((edge) => {
    const front = frontOf(scene, edge);
    return progressTo(front, cell, edge.heading) === apart(front, cell);
  });
  return exact ?? least(inLine, (edge) => apart(destinationOf(scene, edge), cell));
}

export const nearestToward = (cells, from, heading) =>
  least(
    cells.filter((cell) => !sameCell(cell, from) && headingTo(from, cell) === heading),
    (cell) => apart(from, cell),
  );
