// Shows the steps of classic/marbles/recorder.lua.
import { openBoard } from "../board.js";
import { colorOf } from "../colors.js";
import { readRecords } from "../digits.js";
import { svg } from "../dom.js";
import { lineThrough } from "../grid.js";
import { explainLevel } from "../legend.js";
import { readLevel } from "../level.js";
import { pathOf, sceneAfter } from "../scene.js";
import { placed, sprite } from "../sprites.js";
import { drawRulers, rulerWidth } from "./rulers.js";
import { replayTrace } from "./trace.js";

// A rejected tilt is taken back, and leaves a cross wherever a marble would have ended.
function crosses({ paths }) {
  const ends = paths.filter(({ points }) => points.length > 1).map(({ points }) => points.at(-1));
  return ends.map((cell) => placed(sprite({ shape: "cross" }), cell));
}

// The way of each marble from the start to a step, a little off the middle so that both show.
function routesTo(level, last) {
  const tilts = [];
  for (let step = last; step; step = step.earlier) {
    if (step.action) tilts.unshift(step);
  }
  return level.start.pieces.map((marble, index) => {
    const corners = tilts.flatMap(({ from, action }) => {
      const piece = from.pieces.find(({ id }) => id === marble.id);
      return pathOf(action, piece)?.points.slice(1) ?? [];
    });
    const shift = index * 16 - 8;
    const route = svg("g", { transform: `translate(${shift} ${shift})` }, [
      svg("path", { class: "route", d: lineThrough([marble, ...corners]) }),
      placed(svg("circle", { class: "solid", r: 14 }), marble),
    ]);
    route.style.color = colorOf(level.looks[marble.look]);
    return route;
  });
}

function openMarbles(trace) {
  const level = readLevel(trace.level);
  const board = openBoard(level, rulerWidth(level));
  board.drawing.append(...drawRulers(level));
  const marks = board.drawing.appendChild(svg("g"));
  const steps = [];
  for (const [earlier, number, isRejected] of readRecords(trace.steps, 3)) {
    const [from, action] = [steps[earlier]?.to ?? level.start, level.actions[number - 1]];
    const to = action ? sceneAfter(level, from, action) : from;
    steps.push({ earlier: steps[earlier], from, action, isRejected, to });
  }
  explainLevel(level);
  return (step, speed) => {
    const { from, action, isRejected, to } = steps[step];
    board.show(from, { speed: Infinity });
    marks.replaceChildren(...(isRejected ? crosses(action) : []));
    if (trace.isWon && step === steps.length - 1) marks.append(...routesTo(level, steps[step]));
    if (isRejected) return board.refuse(action, speed);
    return action ? board.show(to, { action, speed }) : 0;
  };
}

replayTrace("Marbles", openMarbles, 500);
