// Cells and headings. A cell is { row, col }, from 1; its middle is drawn at 100 times that.
export const HEADINGS = {
  L: { name: "left", row: 0, col: -1, angle: 180 },
  R: { name: "right", row: 0, col: 1, angle: 0 },
  U: { name: "up", row: -1, col: 0, angle: 270 },
  D: { name: "down", row: 1, col: 0, angle: 90 },
  UL: { name: "up and left", row: -1, col: -1, angle: 225 },
  UR: { name: "up and right", row: -1, col: 1, angle: 315 },
  DL: { name: "down and left", row: 1, col: -1, angle: 135 },
  DR: { name: "down and right", row: 1, col: 1, angle: 45 },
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

export const translation = ({ row, col }) => `translate(${col * 100}px, ${row * 100}px)`;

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
export const lineThrough = (cells) =>
  "M" + [cells[0], ...cells].map(({ row, col }) => `${col * 100} ${row * 100}`).join(" ");
