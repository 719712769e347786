// Draws a sketch with the board's own shapes. It asks the rules nothing, so any picture will do.
import { svg } from "../../../page/assets/dom.js";
import { ORTHOGONAL, onSquares } from "../../../page/assets/grid.js";
import { drawGround, drawThinWalls, isGround } from "../../../page/assets/ground.js";
import { isRightHalf, piecesIn } from "../../../page/assets/pieces.js";
import { placed, sprite } from "../../../page/assets/sprites.js";

function sketchDrawing(sketch, margin) {
  const { rows, cols, cells } = sketch;
  const stacks = cells.map((cell) => sketch.stackAt(cell));
  const chars = [...new Set(stacks.flat())];
  const looks = chars.map((char) => {
    const { look, layer } = sketch.brush(char);
    return { ...look, moves: layer > 0 };
  });
  const layerOf = (layer) => stacks.map((stack) => chars.indexOf(stack[layer] ?? stack[0]));
  const bitsOf = (cell) =>
    ORTHOGONAL.reduce((bits, way, side) => bits | (sketch.hasThinWall(cell, way) << side), 0);
  const floor = layerOf(0);
  const thinWalls = sketch.palette.thin_walls ? cells.map(bitsOf) : [];
  const level = { rows, cols, looks, thinWalls, edge: "wall", start: { cells: floor, pieces: [] } };
  const height = stacks.reduce((most, { length }) => Math.max(most, length), 0);
  for (let layer = 1; layer < height; layer++) {
    level.start.pieces.push(...piecesIn(level, layerOf(layer), floor));
  }
  const floors = floor.flatMap((look, index) => {
    if (isGround(looks[look])) return [];
    const isRight = looks[look].shape === "domino" && isRightHalf(level, floor, index);
    return placed(sprite(looks[look], { isRight }), cells[index]);
  });
  const pieces = level.start.pieces.map((piece) => placed(sprite(looks[piece.look], piece), piece));
  const corner = 50 - margin;
  const [wide, high] = [cols, rows].map((count) => count * 100 + 2 * margin);
  const viewBox = `${corner} ${corner} ${wide} ${high}`;
  const layers = [...drawGround(level, floor), ...floors, drawThinWalls(level), ...pieces];
  return svg("svg", { viewBox, "aria-hidden": true }, layers);
}

export const drawSketch = (sketch, margin = 24) => onSquares(() => sketchDrawing(sketch, margin));

// A frame round a cell, of a class of studio.css.
export function cellFrame(style, { row, col }) {
  const corner = { x: col * 100 - 47, y: row * 100 - 47 };
  return svg("rect", { class: style, ...corner, width: 94, height: 94, rx: 14 });
}
