// Shows the steps of classic/tiles/recorder.lua. A tile is two cells wide.
import { Camera } from "./camera.js";
import { readNumbers, readRecords } from "../digits.js";
import { byId, svg } from "../dom.js";
import { lineThrough } from "../grid.js";
import { showLegend } from "../legend.js";
import { placed, slab, sprite } from "../sprites.js";
import { replayTrace } from "./trace.js";

const [ON_PATH, VISIT, REJECT] = [0, 1, 2];
const DOMINO = { rows: 1, cols: 2 };
const CELL_PIXELS = 40;

// The left half of a tile.
function tileCell({ cols }, tile) {
  const [pair, rest] = [Math.floor((tile - 1) / (2 * cols - 1)), (tile - 1) % (2 * cols - 1)];
  return rest < cols
    ? { row: 2 * pair + 1, col: 2 * rest + 1 }
    : { row: 2 * pair + 2, col: 2 * (rest - cols) + 2 };
}

// The two halves that touch between two tiles.
function touchingHalves(size, from, to) {
  const [a, b] = [tileCell(size, from), tileCell(size, to)];
  const isRightward = b.col > a.col;
  return [
    { row: a.row, col: a.col + (isRightward ? 1 : 0) },
    { row: b.row, col: b.col + (isRightward ? 0 : 1) },
  ];
}

const partWay = ([a, b], share) => ({
  row: a.row + (b.row - a.row) * share,
  col: a.col + (b.col - a.col) * share,
});

function domino(state, halves = [], tile = "") {
  const half = (number, index) =>
    svg("text", { class: "glyph", x: index * 100, y: -12, "font-size": 40 }, [number]);
  return svg("g", { class: `domino ${state}` }, [
    slab("face", DOMINO, 7, 14),
    svg("path", { class: "seams", d: "M50-32v36" }),
    ...halves.map(half),
    svg("text", { class: "glyph number", x: 50, y: 24 }, [tile]),
  ]);
}

function readWall(trace) {
  const halves = new Map();
  for (const row of trace.rows) {
    readRecords(row.halves, 2).forEach((pair, index) => halves.set(row.first + index, pair));
  }
  return halves;
}

function tilesIn({ cols }, { top, left, bottom, right }) {
  const tiles = [];
  for (let row = top; row <= bottom; row++) {
    const before = (row - 1) * cols - Math.floor((row - 1) / 2);
    const last = Math.min(Math.ceil(right / 2), cols - ((row + 1) % 2));
    for (let col = Math.ceil(left / 2); col <= last; col++) tiles.push(before + col);
  }
  return tiles;
}

// No more tiles than leave their numbers legible. The board may have half of a phone's height.
function legibleWindow({ rows, cols }) {
  const fitting = (pixels, most) => Math.max(3, Math.min(Math.floor(pixels / CELL_PIXELS), most));
  return {
    rows: fitting(innerHeight / 2, rows),
    cols: fitting(byId("view").clientWidth / DOMINO.cols, cols),
  };
}

function openTiles(trace) {
  const { size } = trace;
  const inCells = ({ rows, cols }) => ({ rows, cols: 2 * cols });
  const camera = new Camera(inCells(size), inCells(legibleWindow(trace.window)), 0);
  const halves = readWall(trace);
  const steps = readRecords(trace.steps, 3).map(([event, tile, from], time) => {
    return { event, tile, from, time };
  });
  const arrivals = steps.filter(({ event }) => event === ON_PATH || event === VISIT);
  const arrivalOf = new Map(arrivals.map((step) => [step.tile, step]));
  const isSearch = steps[0].event === VISIT;
  const foundPath = readNumbers(trace.path ?? "");
  const entry = (name, state) => ({ name, drawing: domino(state), cols: 2 });
  showLegend([
    entry("here", "here"),
    entry("on the path", "path"),
    ...(isSearch
      ? [entry("visited", "visited"), { name: "rejected", drawing: sprite({ shape: "cross" }) }]
      : []),
  ]);

  return (time, speed) => {
    const { event, tile, from } = steps[time];
    const here = event === REJECT ? from : tile;
    const path = new Set(time === steps.length - 1 ? foundPath : []);
    const focus = here || (foundPath.at(-1) ?? arrivals.at(-1)?.tile ?? 1);
    const seen = tilesIn(size, camera.follow(tileCell(size, focus), 200 / speed));
    const [dominoes, links] = [[], []];
    for (const each of seen.filter((number) => halves.has(number))) {
      const arrival = arrivalOf.get(each);
      const reached = isSearch && !path.has(each) ? "visited" : "path";
      const state = arrival?.time <= time ? reached : "";
      const drawing = domino(each === here ? "here" : state, halves.get(each), each);
      dominoes.push(placed(drawing, tileCell(size, each)));
      if (!state || !arrival.from) continue;
      const ends = [0.42, 0.58].map((share) =>
        partWay(touchingHalves(size, arrival.from, each), share),
      );
      links.push(svg("path", { class: `link ${state}`, d: lineThrough(ends) }));
    }
    if (event === REJECT) {
      links.push(
        placed(sprite({ shape: "cross" }), partWay(touchingHalves(size, from, tile), 0.5)),
      );
    }
    camera.world.replaceChildren(...dominoes, ...links);
    return 0;
  };
}

replayTrace("Tiles", openTiles, 550);
