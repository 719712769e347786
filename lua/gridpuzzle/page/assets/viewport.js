// The page's one drawing area.
import { byId, svg } from "./dom.js";

const WIDEST_CELL = 140;

// Replaces the drawing by one of so many rows and columns, with a margin in hundredths of a cell.
export function openViewport({ rows, cols, top = 1, left = 1 }, margin, layers) {
  const [width, height] = [cols * 100 + 2 * margin, rows * 100 + 2 * margin];
  const viewBox = `${left * 100 - 50 - margin} ${top * 100 - 50 - margin} ${width} ${height}`;
  const drawing = svg("svg", { viewBox, "aria-hidden": true }, layers);
  byId("frame").style.cssText =
    `--aspect: ${width / height}; --widest: ${(width / 100) * WIDEST_CELL}px`;
  byId("board").replaceChildren(drawing);
  return drawing;
}
