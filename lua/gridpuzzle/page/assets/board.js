// Shows the scenes of one level, and animates the change from each to the next.
import { describeScene } from "./describe.js";
import { byId, html, svg } from "./dom.js";
import { HEADINGS, cellOf, sameCell, translation } from "./grid.js";
import { drawGround, drawThinWalls, isGround, isVast, marginOf } from "./ground.js";
import { Motion, prefersStillness } from "./motion.js";
import { pathOf, pieceAt } from "./scene.js";
import { extentOf, placed, shapeCopy, slab, sprite } from "./sprites.js";
import { openViewport } from "./viewport.js";

const EASING = "cubic-bezier(0.3, 0.1, 0.6, 1)";
const FADE_MILLISECONDS = 180;

function flagItem({ name, counts }, value) {
  const text = `${name}: ${counts ? value : value ? "yes" : "no"}`;
  return html("li", { class: value ? "set" : "" }, [text]);
}

class Board {
  #scene = { cells: [], pieces: [] };
  #cellNodes = new Map();
  #pieceNodes = new Map();
  #ground = svg("g");
  #cells = svg("g");
  #pieces = svg("g", { class: "pieces" });
  #marks = svg("g", { class: "marks" });
  #ring = svg("g");
  #running = [];
  #margin;

  constructor(level) {
    this.level = level;
    const targets = level.targets.map((target) => placed(sprite(level.looks[target.look]), target));
    this.#margin = marginOf(level);
    this.drawing = openViewport(level, this.#margin, [
      this.#ground,
      svg("g", {}, targets),
      this.#cells,
      drawThinWalls(level),
      this.#pieces,
      this.#marks,
    ]);
  }

  // Shows a scene, reached by `action` or by taking it back. Returns the milliseconds that takes.
  show(scene, { action, backwards, speed = 1 } = {}) {
    this.#settle();
    const [from, to] = backwards ? [scene, this.#scene] : [this.#scene, scene];
    const journeys = this.#journeys(from, to, action);
    const motion = new Motion(journeys.map(({ path }) => path));
    const isStill = prefersStillness() || !this.#scene.cells.length;
    const duration = isStill ? 0 : motion.milliseconds / speed;
    this.#showCells(scene, duration, backwards ? new Motion([]) : motion);
    this.#showPieces(scene, duration ? journeys.map(({ piece }) => piece) : []);
    if (duration) {
      const timing = { duration, easing: EASING, direction: backwards ? "reverse" : "normal" };
      journeys.forEach(({ piece }, index) => {
        const node = this.#pieceNodes.get(piece.id);
        const isGone = !scene.pieces.some(({ id }) => id === piece.id);
        if (isGone) this.#pieceNodes.delete(piece.id);
        this.#animate(node, motion.keyframes(index), timing, isGone);
      });
    }
    this.#scene = scene;
    const flags = this.level.flags.map((flag, index) => flagItem(flag, scene.flags[index]));
    byId("flags").replaceChildren(...flags);
    byId("description").textContent = describeScene(this.level, scene);
    return duration;
  }

  // Shows what a refused move would do, and takes it back.
  refuse(action, speed = 1) {
    this.#settle();
    if (prefersStillness()) return 0;
    const movers = this.#scene.pieces.filter((piece) => pathOf(action, piece));
    const motion = new Motion(movers.map((piece) => pathOf(action, piece)));
    const duration = (1.3 * motion.milliseconds) / speed;
    movers.forEach(({ id }, index) => {
      const timing = { duration, easing: EASING, direction: "alternate", iterations: 2 };
      this.#animate(this.#pieceNodes.get(id), motion.keyframes(index, 0.75), timing);
    });
    return 2 * duration;
  }

  // Rings the chosen cell or its piece, dots the cells that it can go to, and draws an arrow.
  mark({ chosen, destinations = [], arrow } = {}) {
    const dot = (cell) => placed(svg("circle", { class: "destination", r: 11 }), cell);
    this.#marks.replaceChildren(...destinations.map(dot));
    this.#ring.remove();
    if (chosen) {
      const piece = pieceAt(this.#scene, chosen);
      this.#ring = slab("ring", piece ? extentOf(piece.parts) : { rows: 1, cols: 1 }, 2, 20);
      if (piece) this.#pieceNodes.get(piece.id).append(this.#ring);
      else this.#marks.append(placed(this.#ring, chosen));
    }
    if (arrow) {
      const transform = `rotate(${HEADINGS[arrow.heading].angle})`;
      const pointer = svg("g", { class: "pointer", transform }, shapeCopy("arrow"));
      const within = (at, last) =>
        Math.max(0.8 - this.#margin / 100, Math.min(at, last + 0.2 + this.#margin / 100));
      const { rows, cols } = this.level;
      const place = { row: within(arrow.cell.row, rows), col: within(arrow.cell.col, cols) };
      this.#marks.append(placed(svg("g", {}, [pointer]), place));
    }
  }

  // Holds a piece over a place between cells, from which the next scene lets it glide on.
  drag(id, { row, col }) {
    this.#settle();
    this.#pieceNodes.get(id).style.transform = translation({ row, col });
    const pieces = this.#scene.pieces.map((old) => (old.id === id ? { ...old, row, col } : old));
    this.#scene = { ...this.#scene, pieces };
  }

  // Where a pointer is, in rows and columns with fractions.
  placeOf({ clientX, clientY }) {
    const matrix = this.drawing.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return { row: y / 100, col: x / 100 };
  }

  #sprite(look, parts) {
    const { level } = this;
    const node = sprite(look, parts);
    if (isVast(level) && (parts || look.shape === "hole" || look.shape === "target")) {
      node.prepend(svg("circle", { class: "halo tint", r: 2 * Math.max(level.rows, level.cols) }));
    }
    return node;
  }

  #settle() {
    for (const { animation, leaving } of this.#running.splice(0)) {
      animation.cancel();
      leaving?.remove();
    }
  }

  #animate(node, keyframes, timing, leaves = false) {
    const animation = node.animate(keyframes, { ...timing, fill: leaves ? "both" : "backwards" });
    if (leaves) animation.onfinish = () => node.remove();
    this.#running.push({ animation, leaving: leaves ? node : undefined });
  }

  // The pieces that differ between two scenes, each with its path; a straight one if none is known.
  #journeys(from, to, action) {
    const ends = new Map(to.pieces.map((piece) => [piece.id, piece]));
    const journeys = from.pieces.flatMap((piece) => {
      const end = ends.get(piece.id);
      const path = action && pathOf(action, piece);
      ends.delete(piece.id);
      if (path) return { piece, path };
      if (end && sameCell(piece, end)) return [];
      return { piece, path: { points: end ? [piece, end] : [piece], vanishes: !end } };
    });
    for (const piece of ends.values()) {
      journeys.push({ piece, path: { points: [piece], appears: true } });
    }
    return journeys;
  }

  #showPieces(scene, travelling) {
    const kept = new Set([...scene.pieces, ...travelling].map(({ id }) => id));
    for (const [id, node] of this.#pieceNodes) {
      if (kept.has(id)) continue;
      node.remove();
      this.#pieceNodes.delete(id);
    }
    for (const piece of scene.pieces) {
      if (!this.#pieceNodes.has(piece.id)) {
        const node = this.#sprite(this.level.looks[piece.look], piece.parts);
        this.#pieceNodes.set(piece.id, this.#pieces.appendChild(node));
      }
      placed(this.#pieceNodes.get(piece.id), piece);
    }
  }

  // A cell changes as a piece reaches it; one that none reaches, with the first that does.
  #showCells(scene, duration, motion) {
    const { level } = this;
    const old = this.#scene.cells;
    const changed = [...scene.cells.keys()].filter((index) => scene.cells[index] !== old[index]);
    const reshapes = (look) => ["wall", "void", undefined].includes(level.looks[look]?.shape);
    if (changed.some((index) => reshapes(old[index]) || reshapes(scene.cells[index]))) {
      this.#ground.replaceChildren(...drawGround(level, scene.cells));
    }
    const arrivals = changed.map((index) => motion.arrival(cellOf(level, index)));
    const earliest = arrivals.reduce((first, time) => Math.min(first, time ?? 1), 1);
    changed.forEach((index, number) => {
      const delay = duration * (arrivals[number] ?? (motion.poses.length ? earliest : 0));
      this.#showCell(index, scene.cells[index], duration && { delay, duration: FADE_MILLISECONDS });
    });
  }

  #showCell(index, lookNumber, timing) {
    const [old, look] = [this.#cellNodes.get(index), this.level.looks[lookNumber]];
    this.#cellNodes.delete(index);
    if (old && timing) this.#animate(old, { opacity: [1, 0] }, timing, true);
    else old?.remove();
    if (isGround(look)) return;
    const node = placed(this.#sprite(look), cellOf(this.level, index));
    this.#cellNodes.set(index, this.#cells.appendChild(node));
    if (timing) this.#animate(node, { opacity: [0, 1] }, timing);
  }
}

// For rules whose drawing is no board.
class TextBoard {
  #text = html("pre");

  constructor(level) {
    this.level = level;
    byId("frame").style.cssText = "";
    byId("board").replaceChildren(this.#text);
    byId("flags").replaceChildren();
  }

  show(scene) {
    this.#text.textContent = byId("description").textContent = this.level.texts[scene.text];
    return 0;
  }

  refuse() {
    return 0;
  }

  mark() {}
}

export const openBoard = (level) => (level.texts ? new TextBoard(level) : new Board(level));
