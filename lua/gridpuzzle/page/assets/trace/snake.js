// Shows the steps of classic/snake/recorder.lua.
// The body is the end of the line that the head has drawn.
import { Camera } from "./camera.js";
import { readRecords } from "../digits.js";
import { svg } from "../dom.js";
import { HEADINGS, angleOf, lineThrough, sameCell, seamsWithin, translation } from "../grid.js";
import { showLegend } from "../legend.js";
import { prefersStillness } from "../motion.js";
import { placed, slab, sprite } from "../sprites.js";
import { replayTrace } from "./trace.js";

const SECOND_MILLISECONDS = 280;

function snakeField(size, { top, left, bottom, right }) {
  const corner = { row: top, col: left };
  const extent = { rows: bottom - top + 1, cols: right - left + 1 };
  return [
    placed(slab("floor", extent, 0, 0), corner),
    svg("path", { class: "seams", d: seamsWithin(corner, extent) }),
    placed(slab("rim", size, -7, 12), { row: 1, col: 1 }),
  ];
}

// One segment longer than the snake, so that a dash can slide along it.
function snakeBody(trail, length, duration) {
  const line = svg("path", { class: "snake", d: lineThrough(trail) });
  const dash = (cells, behind) => ({
    strokeDasharray: `${(cells - 1) * 100 + 0.1} ${trail.length * 100 + 100}`,
    strokeDashoffset: -behind * 100,
  });
  const end = dash(length, trail.length - length);
  Object.assign(line.style, end);
  if (duration) line.animate([dash(trail.length - 1, 0), end], duration);
  return line;
}

function snakeHead(from, to, duration) {
  const face = sprite({ shape: "head" });
  face.setAttribute("transform", `rotate(${angleOf(to.heading)})`);
  const head = placed(svg("g", {}, [face]), to);
  if (duration) head.animate({ transform: [translation(from), translation(to)] }, duration);
  return head;
}

function openSnake(trace) {
  const camera = new Camera(trace.size, trace.window, 24, true);
  const headings = Object.values(HEADINGS);
  const seconds = readRecords(trace.steps, 4).map(([row, col, heading, length]) => {
    return { row, col, heading: headings[heading], length };
  });
  const firstVisits = new Map(
    seconds.map(({ row, col }, time) => [`${row} ${col}`, time]).reverse(),
  );
  const apples = readRecords(trace.apples, 2).map(([row, col]) => {
    return { row, col, eaten: firstVisits.get(`${row} ${col}`) ?? Infinity };
  });
  const entry = (name, shape) => ({ name, drawing: sprite({ shape }) });
  showLegend([entry("head", "head"), entry("apple", "apple"), entry("crash", "cross")]);
  let shown = 0;

  return (step, speed) => {
    const hasEnded = step > 0 && sameCell(seconds[step], seconds[step - 1]);
    const time = hasEnded ? step - 1 : step;
    const now = seconds[time];
    const takes = SECOND_MILLISECONDS / speed;
    const duration = time === shown + 1 && !prefersStillness() ? takes : 0;
    const seen = camera.follow(now, takes);
    const isSeen = ({ row, col }) =>
      row >= seen.top && row <= seen.bottom && col >= seen.left && col <= seen.right;
    const layers = [
      ...snakeField(trace.size, seen),
      ...apples
        .filter((apple) => apple.eaten > time && isSeen(apple))
        .map((apple) => placed(sprite({ shape: "apple" }), apple)),
      snakeBody(seconds.slice(Math.max(time - now.length, 0), time + 1), now.length, duration),
      snakeHead(seconds[time - 1], now, duration),
    ];
    if (hasEnded && trace.crash) {
      const between = (axis) => 0.6 * now[axis] + 0.4 * trace.crash[axis];
      layers.push(placed(sprite({ shape: "cross" }), { row: between("row"), col: between("col") }));
    }
    camera.world.replaceChildren(...layers);
    shown = time;
    return takes;
  };
}

replayTrace("Snake", openSnake, 0);
