// The numbers of a board's rows and columns, by which captions name its cells.
import { svg } from "../dom.js";
import { placed } from "../sprites.js";

const MOST_ALL_NUMBERED = 12;

// Where cells are small, every other line has a number, of twice the size.
const strideFor = ({ rows, cols }) => (Math.max(rows, cols) > MOST_ALL_NUMBERED ? 2 : 1);

// The margin that they need.
export const rulerWidth = (size) => 24 + 60 * strideFor(size);

// For a window of so many rows and columns, which begins at a cell of the board.
export function drawRulers(size, first = { row: 1, col: 1 }) {
  const stride = strideFor(size);
  const outside = 0.26 - 0.3 * stride;
  const ruler = (axis, length) => {
    const numbers = Array.from({ length }, (_, index) => first[axis] + index);
    const label = (number) =>
      placed(svg("text", { class: "glyph", "font-size": 36 * stride }, [number]), {
        row: outside,
        col: outside,
        [axis]: number - first[axis] + 1,
      });
    const shown = numbers.filter((number) => (number - 1) % stride === 0);
    return svg("g", { class: `ruler ${axis}` }, shown.map(label));
  };
  return [ruler("row", size.rows), ruler("col", size.cols)];
}
