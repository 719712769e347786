// The key to a board's shapes, and the pattern that its pieces must form.
import { lookName } from "./describe.js";
import { byId, html, svg } from "./dom.js";
import { cellName, least, seamsWithin } from "./grid.js";
import { extentOf, placed, sprite } from "./sprites.js";

// Each entry is a name and a drawing so many cells wide.
export function showLegend(entries) {
  const items = entries.map(({ name, drawing, cols = 1 }) => {
    const viewBox = `-54 -54 ${cols * 100 + 8} 108`;
    return html("li", {}, [svg("svg", { viewBox, "aria-hidden": true }, [drawing]), name]);
  });
  byId("legend").replaceChildren(...items);
}

function entryOf(look) {
  const cols = look.shape === "car" ? 2 : 1;
  const parts = Array.from({ length: cols }, (_, col) => ({ row: 0, col }));
  return { name: look.name, drawing: sprite(look, parts), cols };
}

function showPattern({ pattern, looks }) {
  byId("pattern").hidden = !pattern;
  if (!pattern) return;
  const { row: top } = least(pattern, ({ row }) => row);
  const { col: left } = least(pattern, ({ col }) => col);
  const parts = pattern.map(({ row, col, look }) => ({ row: row - top, col: col - left, look }));
  const { rows, cols } = extentOf(parts);
  const size = { viewBox: `-50 -50 ${cols * 100} ${rows * 100}`, width: cols * 32 };
  const pieces = parts.map((part) => placed(sprite(looks[part.look]), part));
  const words = pattern.map((part) => `${lookName(looks[part.look])} at ${cellName(part)}`);
  const seams = svg("path", { class: "seams", d: seamsWithin({ row: 0, col: 0 }, { rows, cols }) });
  byId("pattern").replaceChildren(svg("svg", size, [seams, ...pieces]));
  byId("pattern").setAttribute("aria-label", `The shape to form: ${words.join("; ")}`);
}

export function explainLevel(level) {
  const first = level.start.pieces.map((piece) => level.looks[piece.look]);
  const named = new Map();
  for (const look of [...first, ...level.looks]) {
    if (look.name && !named.has(look.name)) named.set(look.name, look);
  }
  showLegend([...named.values()].map(entryOf));
  showPattern(level);
}
