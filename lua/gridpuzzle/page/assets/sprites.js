// Draws one look, round the middle of its first cell. Most shapes are in shapes.svg.
import { colorOf, inkOn } from "./colors.js";
import { byId, svg } from "./dom.js";
import { translation } from "./grid.js";

const FILLED_SHAPES = "ball robot player box tile block car door mine head".split(" ");
const DARK_SHAPES = ["wall", "rubble", "hole"];

export const shapeCopy = (name) =>
  [...(byId(`shape-${name}`)?.children ?? [])].map((part) => part.cloneNode(true));

export const extentOf = (parts) => ({
  rows: Math.max(...parts.map((part) => part.row)) + 1,
  cols: Math.max(...parts.map((part) => part.col)) + 1,
});

// A rectangle over so many cells, which keeps `inset` from their edges.
export const slab = (style, { rows, cols }, inset, rx, drop = 0) =>
  svg("rect", {
    class: style,
    x: inset - 50,
    y: inset - 50 + drop,
    width: cols * 100 - 2 * inset,
    height: rows * 100 - 2 * inset,
    rx,
  });

function carWindows({ rows, cols }) {
  const length = Math.max(rows, cols) * 100;
  const front = `M${length - 112} -24l21 -6q10 30 0 60l-21 -6q5 -24 0 -48z`;
  const rear = "M2 -23l-16 -5q-8 28 0 56l16 -5q-4 -23 0 -46z";
  return svg("path", {
    class: "glass",
    d: front + rear,
    transform: `rotate(${rows > 1 ? 90 : 0})`,
  });
}

function joinedBody(shape, parts) {
  const extent = extentOf(parts);
  if (parts.length === extent.rows * extent.cols) {
    const isCar = shape === "car" && Math.min(extent.rows, extent.cols) === 1 && parts.length > 1;
    const [inset, rx] = isCar ? [9, 26] : [6, 13];
    const body = [slab("shadow", extent, inset, rx, 5), slab("body", extent, inset, rx)];
    return isCar ? [...body, carWindows(extent)] : body;
  }
  const has = (row, col) => parts.some((part) => part.row === row && part.col === col);
  return parts.flatMap(({ row, col }) =>
    [
      { rows: 1, cols: has(row, col + 1) ? 2 : 1 },
      { rows: has(row + 1, col) ? 2 : 1, cols: 1 },
      ...(has(row + 1, col) && has(row, col + 1) && has(row + 1, col + 1)
        ? [{ rows: 2, cols: 2 }]
        : []),
    ].map((size) => placed(slab("solid", size, 6, 13), { row, col })),
  );
}

function glyphOf(look, parts) {
  const { rows, cols } = extentOf(parts);
  const isRectangle = parts.length === rows * cols;
  const x = isRectangle ? (cols - 1) * (look.shape === "car" ? 47 : 50) : parts[0].col * 100;
  const y = isRectangle ? (rows - 1) * (look.shape === "car" ? 47 : 50) : 0;
  const size = Math.min(look.shape === "portal" ? 34 : 42, 100 / [...look.glyph].length);
  const lowered = look.shape === "robot" ? 5 : 0;
  return svg("text", { class: "glyph", x, y: y + lowered, "font-size": size }, [look.glyph]);
}

export function placed(node, cell) {
  node.style.transform = translation(cell);
  return node;
}

export function sprite(look, parts = [{ row: 0, col: 0 }]) {
  const isJoined = look.shape === "car" || look.shape === "block";
  const node = svg("g", {}, isJoined ? joinedBody(look.shape, parts) : shapeCopy(look.shape));
  const color = colorOf(look);
  node.style.color = color;
  if (look.marked) node.prepend(...shapeCopy("marked"));
  if (look.color && look.shape === "floor") node.prepend(slab("tint", extentOf(parts), 2, 6));
  if (look.color && look.shape === "wall") {
    node.replaceChildren(slab("body", extentOf(parts), 6, 10));
    node.style.setProperty("--ink", inkOn(color));
  } else if (FILLED_SHAPES.includes(look.shape) || DARK_SHAPES.includes(look.shape)) {
    node.style.setProperty("--ink", DARK_SHAPES.includes(look.shape) ? "#fff" : inkOn(color));
  }
  if (look.glyph) node.append(glyphOf(look, parts));
  return node;
}
