// Pieces, moves and scenes in words, for notices and for screen readers.
import { HEADINGS, cellName, cellOf } from "./grid.js";
import { pieceAt } from "./scene.js";

const MOST_THINGS_TOLD = 200;

export function lookName({ name, shape, glyph }) {
  if (name) return glyph && shape === "portal" ? `${name} ${glyph}` : name;
  const noun = { ball: "piece", plate: "cell" }[shape] ?? shape;
  return glyph ? `${noun} ${glyph}` : noun;
}

export function describeCell(level, scene, cell) {
  const piece = pieceAt(scene, cell);
  return piece ? `${lookName(level.looks[piece.look])} at ${cellName(cell)}` : cellName(cell);
}

export function describeMove(level, scene, { name, cell, heading, distance }) {
  if (!heading) return cell ? cellName(cell) : name;
  const piece = cell && pieceAt(scene, cell);
  const subject = piece ? lookName(level.looks[piece.look]) : cell && cellName(cell);
  const words = [subject ?? (level.tilts ? "tilt" : "go"), HEADINGS[heading].name, distance];
  return words.filter(Boolean).join(" ");
}

// What a move has changed: the pieces that are elsewhere, or else the text.
export function describeChange(level, before, after) {
  if (level.texts) return level.texts[after.text];
  const changes = before.pieces.flatMap((old) => {
    const now = after.pieces.find(({ id }) => id === old.id);
    const place = now ? `to ${cellName(now)}` : "is gone";
    return place === `to ${cellName(old)}` ? [] : `${lookName(level.looks[old.look])} ${place}.`;
  });
  return changes.join(" ");
}

export function describeScene(level, scene) {
  const things = [...scene.pieces, ...level.targets];
  scene.cells.forEach((look, index) => {
    const isBare = ["floor", "void"].includes(level.looks[look].shape);
    if (!isBare && things.length < MOST_THINGS_TOLD) things.push({ ...cellOf(level, index), look });
  });
  const places = new Map();
  for (const { look, row, col } of things) {
    const name = lookName(level.looks[look]);
    places.set(name, [...(places.get(name) ?? []), `${row} ${col}`]);
  }
  const lists = [...places].map(([name, cells]) => `${name}: ${cells.join(", ")}.`);
  return `${level.rows} rows, ${level.cols} columns. By row and column: ${lists.join(" ")}`;
}

export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1).replace(/[^.!?]$/, "$&.");
