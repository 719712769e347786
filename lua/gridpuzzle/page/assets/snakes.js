// Draws a snake round its head, and works out how one has crawled.
import { svg } from "./dom.js";
import {
  HEADINGS,
  along,
  angleOf,
  apart,
  coordinatesOf,
  minus,
  plus,
  sameCell,
  translation,
} from "./grid.js";

const ORIGIN = { row: 0, col: 0 };

const isNextTo = (a, b) => apart(a, b) < 2;

// Where the body goes through a portal or round the board's edge, each end reaches towards that.
function spinePath(cells) {
  const steps = cells.slice(1).map((cell, index) => {
    const before = cells[index];
    if (!cell.way) return `${isNextTo(before, cell) ? "L" : "M"}${coordinatesOf(cell)}`;
    const [exit, entry] = [along(before, cell.way, -0.45), along(cell, cell.way, 0.45)];
    return `L${coordinatesOf(exit)}M${coordinatesOf(entry)}L${coordinatesOf(cell)}`;
  });
  return `M${coordinatesOf(cells[0])}h0${steps.join("")}`;
}

// `face` is its head, looking right; a body that has been cut off has none.
export function drawSnake(parts, face, facing = "R") {
  const d = spinePath(parts);
  const strokes = ["hide", "scales", "stripe"].map((style) => svg("path", { class: style, d }));
  const neck = parts[1];
  const step = neck && !neck.way ? minus(ORIGIN, neck) : HEADINGS[neck?.way ?? facing];
  const transform = `rotate(${angleOf(step)})`;
  return [
    svg("g", { class: "spine" }, strokes),
    svg("g", { class: "face" }, [svg("g", { transform }, face)]),
  ];
}

// If the snake followed its head for a step and was then shifted whole: that shift, and a trail
// that holds its body both before and after the step.
export function crawlOf(old, now) {
  if (now.parts.length < 2 || now.parts.length > old.parts.length + 1) return undefined;
  const trail = [ORIGIN, ...old.parts.map((part) => plus(part, now.parts[1]))];
  const follows = now.parts.every((part, index) => sameCell(part, trail[index]));
  const isWhole = trail.slice(1).every((cell, index) => isNextTo(cell, trail[index]));
  const fall = minus(plus(now, now.parts[1]), old);
  // A straight snake may as well have been shifted, if that is the shorter way.
  const isRigid = JSON.stringify(old.parts) === JSON.stringify(now.parts);
  const isShifted = isRigid && apart(old, now) < apart(fall, ORIGIN);
  return follows && isWhole && !isShifted ? { trail, fall, length: now.parts.length } : undefined;
}

// The keyframes for the parts of a snake that was drawn along a crawl's trail. A dash slides along
// the trail, in the first `share` of the time.
export function crawlKeyframes(node, { trail, length }, share) {
  const dash = (cells, skipped) => ({
    strokeDasharray: `${(cells - 1) * 100 + 0.1} ${trail.length * 200}`,
    strokeDashoffset: -skipped * 100,
  });
  const frames = (from, to) => [from, { ...to, offset: share }, to];
  const head = (cell) => ({ transform: translation(cell) });
  return [
    [node.querySelector(".spine"), frames(dash(trail.length - 1, 1), dash(length, 0))],
    [node.querySelector(".face"), frames(head(trail[1]), head(ORIGIN))],
  ];
}
