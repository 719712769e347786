// Shows the scenes of one level, and animates the change from each to the next.
import { describeScene } from "./describe.js";
import { byId, html, svg } from "./dom.js";
import {
  HEADINGS,
  along,
  angleOf,
  cellOf,
  chooseLattice,
  isTriangular,
  minus,
  placeAt,
  translation,
} from "./grid.js";
import { boundsOf, drawGround, drawThinWalls, isGround, isVast, marginOf } from "./ground.js";
import { journeysBetween } from "./journeys.js";
import { Motion, prefersStillness } from "./motion.js";
import { ONE_CELL, isRightHalf, tileAt } from "./pieces.js";
import { outcomeOf, pieceAt } from "./scene.js";
import { crawlKeyframes } from "./snakes.js";
import { contour, placed, shapeCopy, sprite } from "./sprites.js";
import { openViewport } from "./viewport.js";

const EASING = "cubic-bezier(0.3, 0.1, 0.6, 1)";
const FADE_MILLISECONDS = 180;
// How long the end of a losing move stays in sight.
const LOSS_MILLISECONDS = 450;

// A flag's value is a count, 0 or 1, or the number of one of the level's `values`.
function flagItem({ values }, { name, counts }, number) {
  const value = values ? values[number] : counts ? String(number) : number ? "yes" : "no";
  return html("li", { class: ["0", "no", "none"].includes(value) ? "" : "set" }, [
    `${name}: ${value}`,
  ]);
}

function targetOf(level, target) {
  const cells = target.cells ?? tileAt(level, level.start.cells, target);
  const parts = cells.map((cell) => minus(cell, target));
  return placed(sprite(level.looks[target.look], { parts }), target);
}

const ringRound = (parts) =>
  isTriangular() && parts.length === 1
    ? svg("circle", { class: "ring", r: 46 })
    : contour("ring", parts, 2, 24);

// `share` is of the time that they took forwards.
const takenBack = (legs, share) =>
  legs.map((leg) => ({ ...leg, backwards: true, duration: leg.duration * share })).reverse();

class Board {
  // What is on show once all legs have been played.
  #scene = { cells: [], pieces: [] };
  #cellNodes = new Map();
  #pieceNodes = new Map();
  #ground = svg("g");
  #cells = svg("g");
  #pieces = svg("g", { class: "pieces" });
  #marks = svg("g", { class: "marks" });
  #running = [];
  #drawnCells = [];
  #legsLeft = [];
  #chosen;
  #margin;

  constructor(level, margin = marginOf(level)) {
    this.level = level;
    const targets = level.targets.map((target) => targetOf(level, target));
    this.#margin = margin;
    this.drawing = openViewport(boundsOf(level), this.#margin, [
      this.#ground,
      this.#cells,
      svg("g", {}, targets),
      drawThinWalls(level),
      this.#pieces,
      this.#marks,
    ]);
  }

  // Shows a scene, reached by `action` or by taking it back. Returns the milliseconds that takes.
  show(scene, { action, backwards, speed = 1 } = {}) {
    this.#settle();
    const [from, to] = backwards ? [scene, this.#scene] : [this.#scene, scene];
    const legs = this.#legsBetween(from, to, action, this.#scene.cells.length ? speed : Infinity);
    this.#scene = scene;
    const flags = this.level.flags.map((flag, index) =>
      flagItem(this.level, flag, scene.flags[index]),
    );
    byId("flags").replaceChildren(...flags);
    byId("description").textContent = describeScene(this.level, scene);
    return this.#play(backwards ? takenBack(legs, 1) : legs);
  }

  // Shows a refused move as far as it went, and takes it back. Where nothing moved, `mover` bumps.
  refuse(action, speed = 1, mover = undefined) {
    this.#settle();
    const outcome = outcomeOf(this.level, this.#scene, action);
    if (action.paths.length || action.paints.length) {
      const legs = this.#legsBetween(this.#scene, outcome, action, speed);
      const back = takenBack(legs, 0.6);
      legs.at(-1).rest = LOSS_MILLISECONDS / speed;
      return this.#play([...legs, ...back]);
    }
    const { heading } = action.move;
    if (!mover || !heading || prefersStillness()) return 0;
    const motion = new Motion([{ points: [mover, along(mover, heading, 0.15)] }]);
    const duration = motion.milliseconds / speed;
    const timing = { duration, easing: EASING, direction: "alternate", iterations: 2 };
    this.#animate(this.#pieceNodes.get(mover.id), motion.keyframes(0), timing);
    return 2 * duration;
  }

  // Rings the chosen cell or its piece, dots the cells that it can go to, and draws an arrow.
  mark({ chosen, destinations = [], arrow } = {}) {
    const dot = (cell) => placed(svg("circle", { class: "destination", r: 11 }), cell);
    this.#marks.replaceChildren(...destinations.map(dot));
    this.#chosen = chosen && pieceAt(this.#scene, chosen);
    if (chosen && !this.#chosen) this.#marks.append(placed(ringRound(ONE_CELL), chosen));
    this.#ringChosen();
    if (arrow) {
      const transform = `rotate(${angleOf(HEADINGS[arrow.heading])})`;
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
    return placeAt(new DOMPoint(clientX, clientY).matrixTransform(matrix));
  }

  // A leg leads from one of a move's scenes to the next.
  #legsBetween(start, end, action, speed) {
    const stops = [start, ...((action?.stages.length && end.via) || []), end];
    let journeys;
    return stops.slice(1).map((to, index) => {
      const from = stops[index];
      journeys = journeysBetween(this.level, from, to, index === 0 ? action : undefined, journeys);
      const motion = new Motion(journeys.map(({ path }) => path));
      const isStill = prefersStillness() || (index > 0 && !journeys.length);
      return {
        from,
        to,
        journeys,
        motion,
        duration: isStill ? 0 : motion.milliseconds / speed,
        rest: 0,
      };
    });
  }

  // Returns the milliseconds that the legs take.
  #play(legs) {
    const [leg, ...later] = legs;
    this.#stop();
    this.#playLeg(leg);
    this.#legsLeft = later;
    if (later.length) {
      this.#animate(this.drawing, [], { duration: leg.duration + leg.rest }).onfinish = () => {
        if (this.#legsLeft === later) this.#play(later);
      };
    }
    return legs.reduce((sum, { duration, rest }) => sum + duration + rest, 0);
  }

  #playLeg({ from, to, journeys, motion, duration, backwards }) {
    const scene = backwards ? from : to;
    const travellers = duration ? journeys : [];
    this.#showCells(scene, duration, backwards ? new Motion([]) : motion);
    this.#showPieces(
      scene,
      travellers.map(({ piece }) => piece),
    );
    const timing = { duration, easing: EASING, direction: backwards ? "reverse" : "normal" };
    const ids = new Set(scene.pieces.map(({ id }) => id));
    travellers.forEach(({ piece, path }, index) => {
      const isGone = !ids.has(piece.id);
      const node = path.crawl
        ? this.#crawler(piece, path.crawl, motion, timing)
        : this.#pieceNodes.get(piece.id);
      if (isGone) this.#pieceNodes.delete(piece.id);
      this.#animate(node, motion.keyframes(index), timing, isGone || path.crawl);
    });
    for (const node of this.drawing.querySelectorAll("[data-shut]")) {
      node.classList.toggle("shut", Boolean(this.#scene.shut[node.dataset.shut]));
    }
    this.#ringChosen();
  }

  // A snake is ringed by its head, and may be on show twice while it crawls.
  #ringChosen() {
    const piece = this.#chosen;
    for (const ring of this.#pieces.querySelectorAll(".ring")) ring.remove();
    if (!piece) return;
    for (const node of this.#pieces.querySelectorAll(`[data-id="${piece.id}"]`)) {
      const face = node.querySelector(".face");
      if (face) face.append(svg("circle", { class: "ring", r: 52 }));
      else node.append(ringRound(piece.parts));
    }
  }

  #sprite(look, form) {
    const { level } = this;
    const node = sprite(look, form);
    if (form.id) node.dataset.id = form.id;
    if (isVast(level) && (form.id || look.shape === "hole" || look.shape === "target")) {
      node.prepend(svg("circle", { class: "halo tint", r: 2 * Math.max(level.rows, level.cols) }));
    }
    return node;
  }

  // A snake that changes shape is hidden for the time, and a stand-in crawls.
  #crawler(piece, crawl, motion, timing) {
    const node = this.#sprite(this.level.looks[piece.look], { ...piece, parts: crawl.trail });
    this.#animate(this.#pieceNodes.get(piece.id), { opacity: [0, 0] }, timing);
    for (const [part, keyframes] of crawlKeyframes(node, crawl, 1 / motion.length)) {
      this.#animate(part, keyframes, timing);
    }
    return this.#pieces.appendChild(node);
  }

  // Skips to the end of all that is being played.
  #settle() {
    const last = this.#legsLeft.at(-1);
    if (last) this.#play([{ ...last, duration: 0 }]);
    else this.#stop();
  }

  #stop() {
    for (const { animation, leaving } of this.#running.splice(0)) {
      animation.cancel();
      leaving?.remove();
    }
  }

  #animate(node, keyframes, timing, leaves = false) {
    const animation = node.animate(keyframes, { ...timing, fill: leaves ? "both" : "backwards" });
    if (leaves) animation.onfinish = () => node.remove();
    this.#running.push({ animation, leaving: leaves ? node : undefined });
    return animation;
  }

  #showPieces(scene, travelling) {
    const kept = new Set([...scene.pieces, ...travelling].map(({ id }) => id));
    for (const [id, node] of this.#pieceNodes) {
      if (kept.has(id)) continue;
      node.remove();
      this.#pieceNodes.delete(id);
    }
    for (const piece of scene.pieces) {
      const look = this.level.looks[piece.look];
      const form = look.shape === "snake" ? JSON.stringify([piece.parts, piece.facing]) : "";
      if (this.#pieceNodes.get(piece.id)?.dataset.form !== form) {
        this.#pieceNodes.get(piece.id)?.remove();
        const node = this.#sprite(look, piece);
        node.dataset.form = form;
        this.#pieceNodes.set(piece.id, this.#pieces.appendChild(node));
      }
      placed(this.#pieceNodes.get(piece.id), piece);
    }
  }

  // A cell changes as a piece reaches it; one that none reaches, with the first that does.
  #showCells(scene, duration, motion) {
    const { level } = this;
    const old = this.#drawnCells;
    this.#drawnCells = scene.cells;
    const changed = [...scene.cells.keys()].filter((index) => scene.cells[index] !== old[index]);
    const reshapes = (look) => ["wall", "void", undefined].includes(level.looks[look]?.shape);
    if (changed.some((index) => reshapes(old[index]) || reshapes(scene.cells[index]))) {
      this.#ground.replaceChildren(...drawGround(level, scene.cells));
    }
    const arrivals = changed.map((index) => motion.arrival(cellOf(level, index)));
    const earliest = arrivals.reduce((first, time) => Math.min(first, time ?? 1), 1);
    changed.forEach((index, number) => {
      const delay = duration * (arrivals[number] ?? (motion.poses.length ? earliest : 0));
      this.#showCell(index, scene.cells, duration && { delay, duration: FADE_MILLISECONDS });
    });
  }

  #showCell(index, cells, timing) {
    const [old, look] = [this.#cellNodes.get(index), this.level.looks[cells[index]]];
    this.#cellNodes.delete(index);
    if (old && timing) this.#animate(old, { opacity: [1, 0] }, timing, true);
    else old?.remove();
    const over = (look.over ?? []).map((number) => this.#sprite(this.level.looks[number], {}));
    if (isGround(look) && !over.length) return;
    const isRight = look.shape === "domino" && isRightHalf(this.level, cells, index);
    const floor = this.#sprite(look, { isRight });
    const node = placed(
      over.length ? svg("g", {}, [floor, ...over]) : floor,
      cellOf(this.level, index),
    );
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

export function openBoard(level, margin) {
  chooseLattice(level.thinWalls.length ? [] : level.headings);
  return level.texts ? new TextBoard(level) : new Board(level, margin);
}
