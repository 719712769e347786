// Cells and headings. A cell is { row, col }, from 1; neighbours are drawn 100 apart.
export const HEADINGS = {
  L: { name: "left", row: 0, col: -1 },
  R: { name: "right", row: 0, col: 1 },
  U: { name: "up", row: -1, col: 0 },
  D: { name: "down", row: 1, col: 0 },
  UL: { name: "up and left", row: -1, col: -1 },
  UR: { name: "up and right", row: -1, col: 1 },
  DL: { name: "down and left", row: 1, col: -1 },
  DR: { name: "down and right", row: 1, col: 1 },
};

export const ORTHOGONAL = ["L", "R", "U", "D"];

export const plus = (a, b) => ({ row: a.row + b.row, col: a.col + b.col });

export const minus = (a, b) => ({ row: a.row - b.row, col: a.col - b.col });

export const rounded = ({ row, col }) => ({ row: Math.round(row), col: Math.round(col) });

export const sameCell = (a, b) => a.row === b.row && a.col === b.col;

export const apart = (a, b) => Math.hypot(a.row - b.row, a.col - b.col);

export const along = (cell, heading, steps) => ({
  row: cell.row + HEADINGS[heading].row * steps,
  col: cell.col + HEADINGS[heading].col * steps,
});

export function headingTo(from, to) {
  const [down, right] = [to.row - from.row, to.col - from.col];
  if (Math.abs(right) >= Math.abs(down)) return right < 0 ? "L" : "R";
  return down < 0 ? "U" : "D";
}

export const least = (items, measure) =>
  items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);

export const isOn = ({ rows, cols }, { row, col }) =>
  row >= 1 && row <= rows && col >= 1 && col <= cols;

export const indexOf = (size, { row, col }) => (row - 1) * size.cols + col - 1;

export const cellOf = (size, index) => ({
  row: Math.floor(index / size.cols) + 1,
  col: (index % size.cols) + 1,
});

// How far each row lies to the right of the one above, on the board that is open.
let lean = 0;

// The four headings and one diagonal's two make a lattice of triangles.
export function chooseLattice(headings) {
  const diagonals = headings.filter((heading) => !ORTHOGONAL.includes(heading)).sort();
  const leans = { "DR UL": -0.5, "DL UR": 0.5 };
  lean = (headings.length === 6 && leans[diagonals.join(" ")]) || 0;
}

// For a drawing beside the board, which is always of square cells.
export function onSquares(draw) {
  const boardLean = lean;
  lean = 0;
  const drawn = draw();
  lean = boardLean;
  return drawn;
}

export const isTriangular = () => lean !== 0;

const rowHeight = () => (lean ? 50 * Math.sqrt(3) : 100);

export const pointOf = ({ row, col }) => ({ x: (col + lean * row) * 100, y: row * rowHeight() });

export function placeAt({ x, y }) {
  const row = y / rowHeight();
  return { row, col: x / 100 - lean * row };
}

// In degrees, clockwise from the right.
export function angleOf(step) {
  const { x, y } = pointOf(step);
  return (Math.atan2(y, x) * 180) / Math.PI;
}

// The heading that one looks like: among triangles, up and down are diagonals too.
export function seenAs(heading) {
  const { x, y } = pointOf(HEADINGS[heading]);
  const signs = { row: Math.sign(y), col: Math.sign(x) };
  return Object.keys(HEADINGS).find((key) => sameCell(HEADINGS[key], signs));
}

export const headingName = (heading) => HEADINGS[seenAs(heading)].name;

export function coordinatesOf(cell) {
  const { x, y } = pointOf(cell);
  return `${x} ${y}`;
}

export function translation(cell) {
  const { x, y } = pointOf(cell);
  return `translate(${x}px, ${y}px)`;
}

export const cellName = ({ row, col }) => `row ${row}, column ${col}`;

// The data of an SVG path along the lines between a block of cells.
export function seamsWithin({ row: top, col: left }, { rows, cols }) {
  const [x, y] = [left * 100 - 50, top * 100 - 50];
  let seams = "";
  for (let row = 1; row < rows; row++) seams += `M${x} ${y + row * 100}h${cols * 100}`;
  for (let col = 1; col < cols; col++) seams += `M${x + col * 100} ${y}v${rows * 100}`;
  return seams;
}

// The data of an SVG path through the middles of cells.
export const lineThrough = (cells) => "M" + [cells[0], ...cells].map(coordinatesOf).join(" ");
