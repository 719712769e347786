// Pieces, moves and scenes in words, for notices and for screen readers.
import { cellName, cellOf, headingName, plus, sameCell } from "./grid.js";
import { cellsOf } from "./pieces.js";
import { located, pieceAt } from "./scene.js";

const MOST_THINGS_TOLD = 200;

export function lookName({ name, shape, glyph }) {
  if (name) return glyph && (shape === "portal" || name === shape) ? `${name} ${glyph}` : name;
  const noun = { ball: "piece", plate: "cell" }[shape] ?? shape;
  return glyph ? `${noun} ${glyph}` : noun;
}

export function describeCell(level, scene, cell) {
  const piece = pieceAt(scene, cell);
  return piece ? `${lookName(level.looks[piece.look])} at ${cellName(cell)}` : cellName(cell);
}

// "down 2, then right", where steps the same way are told together.
function describeLegs(legs) {
  const path = legs.map(([heading, count]) => heading.repeat(count)).join("");
  const told = path.match(/(.)\1*/g) ?? [];
  const words = (run) => headingName(run[0]) + (run.length > 1 ? ` ${run.length}` : "");
  return told.map(words).join(", then ");
}

export function describeMove(level, scene, move) {
  const { name, cell, heading, legs, offset, mode } = located(level, scene, move);
  if (!heading) return cell ? cellName(cell) : name;
  const piece = cell && pieceAt(scene, cell);
  const subject = piece ? lookName(level.looks[piece.look]) : cell && cellName(cell);
  const way = legs
    ? describeLegs(legs)
    : offset
      ? `to ${cellName(plus(cell, offset))}`
      : headingName(heading);
  return `${subject ?? mode ?? (level.tilts ? "tilt" : "go")} ${way}`;
}

// What a move has changed: the pieces that are elsewhere, or else the text.
export function describeChange(level, before, after) {
  if (level.texts) return level.texts[after.text];
  const nameOf = ({ look }) => lookName(level.looks[look]);
  const oldIds = new Set(before.pieces.map(({ id }) => id));
  const arrivals = after.pieces.filter(({ id }) => !oldIds.has(id));
  const changes = before.pieces.flatMap((old) => {
    const name = nameOf(old);
    const now = after.pieces.find(({ id }) => id === old.id);
    if (now) return sameCell(now, old) ? [] : `${name} to ${cellName(now)}.`;
    // A piece that grows, joins or splits comes back as another.
    const isReshaped = arrivals.some((piece) => nameOf(piece) === name && piece.form !== old.form);
    return isReshaped ? `${name} changes shape.` : `${name} is gone.`;
  });
  return [...new Set(changes)].join(" ");
}

export function describeScene(level, scene) {
  const whole = (piece) =>
    cellsOf(piece).map((cell, index) => {
      const { joined } = piece.parts[index];
      return { ...cell, look: joined ? level.looks.indexOf(joined) : piece.look };
    });
  const things = [...scene.pieces.flatMap(whole), ...level.targets];
  scene.cells.forEach((look, index) => {
    const isBare = ["floor", "void"].includes(level.looks[look].shape);
    for (const each of [...(isBare ? [] : [look]), ...(level.looks[look].over ?? [])]) {
      if (things.length < MOST_THINGS_TOLD) things.push({ ...cellOf(level, index), look: each });
    }
  });
  const places = new Map();
  for (const { look, row, col } of things) {
    const isShut = scene.shut[level.looks[look].shut];
    const name = (isShut ? "shut " : "") + lookName(level.looks[look]);
    places.set(name, [...(places.get(name) ?? []), `${row} ${col}`]);
  }
  const lists = [...places].map(([name, cells]) => `${name}: ${cells.join(", ")}.`);
  return `${level.rows} rows, ${level.cols} columns. By row and column: ${lists.join(" ")}`;
}

export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1).replace(/[^.!?]$/, "$&.");
