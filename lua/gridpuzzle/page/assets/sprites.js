// Draws one look, round the middle of its first cell. Most shapes are in shapes.svg.
import { colorOf, inkOn } from "./colors.js";
import { byId, svg } from "./dom.js";
import { HEADINGS, angleOf, plus, sameCell, translation } from "./grid.js";
import { outlineOf } from "./outline.js";
import { ONE_CELL } from "./pieces.js";
import { drawSnake } from "./snakes.js";

const FILLED_SHAPES = "ball robot player box tile block car door mine head snake".split(" ");
const OUTLINED_SHAPES = ["block", "car", "tile", "box"];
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

export const contour = (style, parts, inset, radius = 16) =>
  svg("path", { class: style, d: outlineOf(parts, inset, radius) });

function joinedBody(shape, parts) {
  const extent = extentOf(parts);
  const isCar =
    shape === "car" && parts.length > 1 && parts.length === Math.max(extent.rows, extent.cols);
  const [inset, radius] = isCar ? [9, 30] : [6, 16];
  const shadow = contour("shadow", parts, inset, radius);
  shadow.setAttribute("transform", "translate(0 5)");
  const detail = isCar ? carWindows(extent) : contour("bevel", parts, 15, 9);
  return [shadow, contour("body", parts, inset, radius), detail];
}

// For each number, which of the nine places in a square have a pip.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

function dominoHalf({ glyph }, isRight) {
  const pips = [...(/^\d$/.test(glyph) ? PIPS[glyph] : "")].map((place) =>
    svg("circle", {
      class: "pip",
      cx: ((place % 3) - 1) * 21,
      cy: (Math.floor(place / 3) - 1) * 21,
      r: 8.5,
    }),
  );
  const half = svg("g", { transform: isRight ? "scale(-1 1)" : "" }, shapeCopy("domino"));
  return [half, svg("g", { transform: `translate(${isRight ? -3 : 3} -2)` }, pips)];
}

function bodyOf(look, { parts, facing, isRight }) {
  const { shape } = look;
  if (shape === "car" || shape === "block") return joinedBody(shape, parts);
  if (shape === "snake") return drawSnake(parts, look.link ? [] : shapeCopy("snake"), facing);
  if (shape === "domino") return dominoHalf(look, isRight);
  if (shape === "ring") return [contour("tint walker", parts, 3, 20)];
  if (shape === "target" && parts.length > 1) return [contour("tint goal", parts, 3, 20)];
  return shapeCopy(shape);
}

function glyphOf(look, parts) {
  const { rows, cols } = extentOf(parts);
  const isRectangle = look.shape !== "snake" && parts.length === rows * cols;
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

// Half of a bond, which meets the other half at the cell's edge. One to a wall goes on into it.
function tie(part, heading, isToWall) {
  const bar = svg("rect", {
    class: "body",
    x: 22,
    y: -13,
    width: isToWall ? 50 : 30,
    height: 26,
    rx: 7,
  });
  const rivet = svg("circle", { class: "shadow", cx: isToWall ? 59 : 34, r: 6 });
  const turned = svg("g", { transform: `rotate(${angleOf(HEADINGS[heading])})` }, [bar, rivet]);
  turned.style.color = colorOf(part.joined);
  return placed(svg("g", {}, [turned]), part);
}

// The square pieces of one kind in a group have one outline, and any other bond is drawn as a tie.
function groupSprite(parts) {
  const bodies = [];
  const ties = [];
  for (const char of new Set(parts.map(({ joined }) => joined.char))) {
    const alike = parts.filter(({ joined }) => joined.char === char);
    const look = alike[0].joined;
    const merged = OUTLINED_SHAPES.includes(look.shape) ? alike : [];
    const cells = merged.map(({ row, col }) => ({ row, col }));
    if (cells.length) bodies.push(sprite({ ...look, shape: "block" }, { parts: cells }));
    else bodies.push(...alike.map((part) => placed(sprite(look), part)));
    for (const part of alike) {
      for (const heading of part.joined.bonds) {
        const isBeside = (other) => sameCell(other, plus(part, HEADINGS[heading]));
        if (!merged.some(isBeside)) ties.push(tie(part, heading, !parts.some(isBeside)));
      }
    }
  }
  return svg("g", {}, [...bodies, ...ties]);
}

// `form` may give a piece's parts and which way it faces, or which half of a domino this is.
export function sprite(look, form = {}) {
  const { parts = ONE_CELL } = form;
  if (parts[0].joined) return groupSprite(parts);
  const node = svg("g", {}, bodyOf(look, { ...form, parts }));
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
  const hasPips = look.shape === "domino" && /^\d$/.test(look.glyph);
  if (look.glyph && !hasPips) node.append(glyphOf(look, parts));
  if (look.shut !== undefined) {
    node.dataset.shut = look.shut;
    node.append(...parts.map((part) => placed(shapeCopy("bars")[0], part)));
  }
  return node;
}
