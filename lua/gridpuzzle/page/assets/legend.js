// The key to a board's shapes, and the pattern that its pieces must form.
import { lookName } from "./describe.js";
import { byId, html, svg } from "./dom.js";
import { cellName, least, seamsWithin } from "./grid.js";
import { extentOf, placed, sprite } from "./sprites.js";

// Each entry has a name and a drawing so many cells wide, and may have a line of help.
export function showLegend(entries) {
  const items = entries.map(({ name, help, isNew, drawing, cols = 1 }) => {
    const viewBox = `-54 -54 ${cols * 100 + 8} 108`;
    const words = [html("strong", {}, [name]), ...(isNew ? [" ", html("mark", {}, ["new"])] : [])];
    return html("li", { class: help ? "helped" : "" }, [
      svg("svg", { viewBox, "aria-hidden": true }, [drawing]),
      html("div", { dir: "auto" }, help ? [...words, html("p", {}, [help])] : words),
    ]);
  });
  byId("legend").replaceChildren(...items);
}

function entryOf(look, name, isNew) {
  const cols = ["car", "snake", "domino"].includes(look.shape) ? 2 : 1;
  const parts = Array.from({ length: cols }, (_, col) => ({ row: 0, col }));
  const halves = () => parts.map((part) => placed(sprite(look, { isRight: part.col > 0 }), part));
  const drawing = look.shape === "domino" ? svg("g", {}, halves()) : sprite(look, { parts });
  return { name, help: look.help, isNew, drawing, cols };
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

// What the pack's `earlier` levels did not have is marked as new, and comes first. Their
// lists may lack what only appears in play, so only what the level's `own` entry lists can be new.
export function explainLevel(level, earlier = [], own = level) {
  const known = new Set(earlier.flatMap(({ looks = [] }) => looks.map(({ help }) => help)));
  const first = level.start.pieces.map((piece) => level.looks[piece.look]);
  const entries = new Map();
  for (const look of [...first, ...level.looks].filter(({ name, help }) => name || help)) {
    const name = look.name ?? lookName({ shape: look.shape });
    const isListed = look.help && own.looks?.some(({ help }) => help === look.help);
    const isNew = Boolean(isListed) && earlier.length > 0 && !known.has(look.help);
    const key = `${name} ${look.help}`;
    // Pieces that share a line of help show it once.
    const isTold = [...entries.values()].some(({ help }) => help === look.help);
    const entry = isTold ? entryOf({ ...look, help: undefined }, name) : entryOf(look, name, isNew);
    if (!entries.has(key)) entries.set(key, entry);
  }
  const rank = ({ isNew, help }) => (isNew ? 0 : help ? 1 : 2);
  const sorted = [...entries.values()].sort((a, b) => rank(a) - rank(b));
  showLegend(sorted);
  byId("moving").textContent = level.help ?? "";
  byId("open-key").classList.toggle("primary", !earlier.length || Boolean(sorted[0]?.isNew));
  showPattern(level);
}
