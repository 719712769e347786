// Draws what lies under everything: the floor, the walls, and the board's rim. Each is one path,
// so that a large board stays light.
import { colorOf } from "./colors.js";
import { svg } from "./dom.js";
import {
  HEADINGS,
  ORTHOGONAL,
  along,
  angleOf,
  cellOf,
  coordinatesOf,
  indexOf,
  isOn,
  isTriangular,
  least,
  lineThrough,
  pointOf,
} from "./grid.js";
import { contour, extentOf, placed, slab } from "./sprites.js";

// In the order of a thin wall's bits: where each side of a cell begins, and how it runs.
const SIDES = [
  [-50, -50, "v100"],
  [50, -50, "v100"],
  [-50, -50, "h100"],
  [-50, 50, "h100"],
];

const rectangle = ({ row, col }, inset, width, height) =>
  `M${col * 100 - 50 + inset} ${row * 100 - 50 + inset}h${width}v${height}h${-width}z`;

export const isGround = ({ shape, color, glyph, marked, shut }) =>
  ["floor", "void", "wall"].includes(shape) && !color && !glyph && !marked && shut === undefined;

// Whether cells are too small to make out.
export const isVast = ({ rows, cols }) => Math.max(rows, cols) > 60;

function shapeFinder(level, cells) {
  return (row, col) => {
    const cell = { row, col };
    return isOn(level, cell) ? level.looks[cells[indexOf(level, cell)]].shape : "outside";
  };
}

const isVoid = (level, look) => level.looks[look].shape === "void";

const presentCells = (level) =>
  level.start.cells.flatMap((look, index) => (isVoid(level, look) ? [] : cellOf(level, index)));

// The rectangle that the cells take up, measured in square ones.
export function boundsOf(level) {
  if (!isTriangular()) return { rows: level.rows, cols: level.cols };
  const points = presentCells(level).map(pointOf);
  const end = (axis, sign) => least(points, (point) => sign * point[axis])[axis] / 100;
  const [top, left] = [end("y", 1), end("x", 1)];
  return { top, left, rows: end("y", -1) - top + 1, cols: end("x", -1) - left + 1 };
}

const isAtEdge = (level, { row, col }) =>
  row === 1 || col === 1 || row === level.rows || col === level.cols;

const hasRim = (level) =>
  level.start.cells.some(
    (look, index) =>
      isAtEdge(level, cellOf(level, index)) && !["wall", "void"].includes(level.looks[look].shape),
  );

// How far the drawing reaches past the cells. A wall all round is cut thin, to leave room for play.
export function marginOf(level) {
  if (hasRim(level) || isTriangular()) return 24;
  const isBareWall = (look) => level.looks[look].shape === "wall" && isGround(level.looks[look]);
  const isInside = (cell) => !isAtEdge(level, cell);
  const paintsEdge = level.actions.some((action) => !action.paints.every(isInside));
  const isWalled = level.start.cells.every(
    (look, index) => isInside(cellOf(level, index)) || isBareWall(look),
  );
  return isWalled && !paintsEdge && Math.min(level.rows, level.cols) > 2 ? -58 : 6;
}

// Walls are drawn small and joined to their neighbours; a thick stroke then rounds the corners.
function wallPath(cell, shapeAt) {
  const isWall = (down, right) => shapeAt(cell.row + down, cell.col + right) === "wall";
  if (isWall(0, 1) && isWall(1, 0) && isWall(1, 1)) return rectangle(cell, 14, 172, 172);
  return (
    rectangle(cell, 14, isWall(0, 1) ? 172 : 72, 72) +
    (isWall(1, 0) ? rectangle(cell, 14, 72, 172) : "")
  );
}

function thinWallPath(level) {
  const headings = ORTHOGONAL;
  const sides = level.thinWalls.flatMap((bits, index) => {
    const cell = cellOf(level, index);
    const isRim = (side) => level.edge === "wall" && !isOn(level, along(cell, headings[side], 1));
    return SIDES.filter((_, side) => (bits >> side) & 1 && !isRim(side)).map(
      ([x, y, run]) => `M${cell.col * 100 + x} ${cell.row * 100 + y}${run}`,
    );
  });
  return sides.join("");
}

function exitOf(level, piece) {
  const look = level.looks[piece.look];
  const { row, col } = HEADINGS[look.exit];
  const { rows, cols } = extentOf(piece.parts);
  const last = {
    row: row ? (row > 0 ? level.rows : 1) : piece.row + (rows - 1) / 2,
    col: col ? (col > 0 ? level.cols : 1) : piece.col + (cols - 1) / 2,
  };
  const height = (row ? cols : rows) * 100 - 8;
  const gap = svg("g", { transform: `rotate(${angleOf({ row, col })})` }, [
    svg("rect", { class: "exit", x: -13, y: -height / 2, width: 23, height }),
    svg("path", { class: "line", d: "M-4-15l11 15l-11 15" }),
  ]);
  gap.style.color = colorOf(look);
  return placed(svg("g", {}, [gap]), along(last, look.exit, 0.58));
}

function rimOf(level) {
  const exits = level.start.pieces.filter((piece) => level.looks[piece.look].exit);
  const style = `rim ${level.edge} ${level.thinWalls.length ? "of-thin-walls" : ""}`;
  const rim = () =>
    level.start.cells.some((look) => isVoid(level, look))
      ? contour(style, presentCells(level), -7, 12)
      : placed(slab(style, level, -7, 12), { row: 1, col: 1 });
  return [...(hasRim(level) ? [rim()] : []), ...exits.map((piece) => exitOf(level, piece))];
}

const hexagon = (cell) => `M${coordinatesOf(cell)}m0-58l50.5 29v58l-50.5 29l-50.5-29v-58z`;

// Each cell is a hexagon, and lines join the neighbours.
function drawTriangles(level, shapeAt, isOpen) {
  const present = presentCells(level);
  const walls = present.filter(({ row, col }) => shapeAt(row, col) === "wall");
  const onward = level.headings.filter((heading) => ["R", "D", "DL", "DR"].includes(heading));
  const links = present
    .flatMap((cell) => onward.map((heading) => [cell, along(cell, heading, 1)]))
    .filter((ends) => ends.every(({ row, col }) => isOpen(row, col)));
  const floor = present.map(hexagon).join("");
  return [
    svg("path", { class: "rim", d: floor }),
    svg("path", { class: "floor", d: floor }),
    svg("path", { class: "lattice", d: links.map(lineThrough).join("") }),
    svg("path", { class: "stone", d: walls.map(hexagon).join("") }),
  ];
}

export function drawGround(level, cells) {
  const shapeAt = shapeFinder(level, cells);
  const isOpen = (row, col) => !["wall", "void", "outside"].includes(shapeAt(row, col));
  if (isTriangular()) return drawTriangles(level, shapeAt, isOpen);
  const isFramed = hasRim(level);
  let [floor, seams, walls] = ["", "", ""];
  cells.forEach((_, index) => {
    const cell = cellOf(level, index);
    const { row, col } = cell;
    if (shapeAt(row, col) === "wall") walls += wallPath(cell, shapeAt);
    if (isFramed && shapeAt(row, col) !== "void") floor += rectangle(cell, 0, 100, 100);
    if (!isOpen(row, col)) return;
    if (!isFramed) floor += rectangle(cell, -20, 140, 140);
    if (isOpen(row, col + 1)) seams += `M${col * 100 + 50} ${row * 100 - 50}v100`;
    if (isOpen(row + 1, col)) seams += `M${col * 100 - 50} ${row * 100 + 50}h100`;
  });
  return [
    svg("path", { class: "floor", d: floor }),
    svg("path", { class: "seams", d: isVast(level) ? "" : seams }),
    svg("path", { class: "wall-sides", d: walls, transform: "translate(0 3)" }),
    svg("path", { class: "walls", d: walls, transform: "translate(0 -3)" }),
    ...rimOf(level),
  ];
}

export const drawThinWalls = (level) =>
  svg("path", { class: "thin-walls", d: thinWallPath(level) });
