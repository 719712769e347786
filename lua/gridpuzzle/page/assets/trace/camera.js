// A window on a board that may be far larger than the screen, which follows a cell.
import { drawRulers, rulerWidth } from "./rulers.js";
import { byId, html, svg } from "../dom.js";
import { prefersStillness } from "../motion.js";
import { openViewport } from "../viewport.js";

// The window moves only when the cell comes within this share of its edge.
const SLACK = 0.25;

export class Camera {
  world = svg("g");
  #top = 1;
  #left = 1;
  #rulers;

  constructor(size, window, margin, isRuled = false) {
    this.size = size;
    this.window = {
      rows: Math.min(size.rows, window.rows),
      cols: Math.min(size.cols, window.cols),
    };
    // The inner drawing cuts the world off short of the rulers.
    const [width, height] = [this.window.cols, this.window.rows].map(
      (cells) => cells * 100 + 2 * margin,
    );
    const corner = 50 - margin;
    const frame = { x: corner, y: corner, width, height, viewBox: [corner, corner, width, height] };
    const outerMargin = isRuled ? rulerWidth(this.window) : margin;
    const drawing = openViewport(this.window, outerMargin, [svg("svg", frame, [this.world])]);
    if (isRuled) this.#rulers = drawing.appendChild(svg("g"));
  }

  // Returns the cells to draw: those in the window, and some for it to slide over.
  follow({ row, col }, milliseconds) {
    const { size, window } = this;
    const shifted = (first, at, length, whole) => {
      const slack = Math.floor(length * SLACK);
      const near = Math.min(
        Math.max(first, Math.ceil(at) + slack - length + 1),
        Math.floor(at) - slack,
      );
      return Math.max(1, Math.min(near, whole - length + 1));
    };
    const top = shifted(this.#top, row, window.rows, size.rows);
    const left = shifted(this.#left, col, window.cols, size.cols);
    const [bottom, right] = [top + window.rows - 1, left + window.cols - 1];
    const isNear = Math.abs(top - this.#top) <= 1 && Math.abs(left - this.#left) <= 2;
    const slide = isNear && !prefersStillness() ? milliseconds : 0;
    this.world.style.transition = `transform ${slide}ms linear`;
    this.world.style.transform = `translate(${100 - left * 100}px, ${100 - top * 100}px)`;
    [this.#top, this.#left] = [top, left];
    this.#rulers?.replaceChildren(...drawRulers(window, { row: top, col: left }));
    if (window.rows < size.rows || window.cols < size.cols) {
      byId("flags").replaceChildren(html("li", {}, [`rows ${top} to ${bottom} of ${size.rows}`]));
    }
    return {
      top: Math.max(top - 2, 1),
      left: Math.max(left - 3, 1),
      bottom: Math.min(bottom + 2, size.rows),
      right: Math.min(right + 3, size.cols),
    };
  }
}
