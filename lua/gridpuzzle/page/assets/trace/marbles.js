// Shows the steps of classic/marbles/recorder.lua.
import { openBoard } from "../board.js";
import { readRecords } from "../digits.js";
import { svg } from "../dom.js";
import { explainLevel } from "../legend.js";
import { readLevel } from "../level.js";
import { sceneAfter } from "../scene.js";
import { placed, sprite } from "../sprites.js";
import { replayTrace } from "./trace.js";

// A rejected tilt is taken back, and leaves a cross wherever a marble would have ended.
function crosses({ paths }) {
  const ends = paths.filter(({ points }) => points.length > 1).map(({ points }) => points.at(-1));
  return ends.map((cell) => placed(sprite({ shape: "cross" }), cell));
}

function openMarbles(trace) {
  const level = readLevel(trace.level);
  const board = openBoard(level);
  const rejected = board.drawing.appendChild(svg("g"));
  const steps = [];
  for (const [earlier, number, isRejected] of readRecords(trace.steps, 3)) {
    const [from, action] = [steps[earlier]?.to ?? level.start, level.actions[number - 1]];
    steps.push({ from, action, isRejected, to: action ? sceneAfter(level, from, action) : from });
  }
  explainLevel(level);
  return (step, speed) => {
    const { from, action, isRejected, to } = steps[step];
    board.show(from, { speed: Infinity });
    rejected.replaceChildren(...(isRejected ? crosses(action) : []));
    if (isRejected) return board.refuse(action, speed);
    return action ? board.show(to, { action, speed }) : 0;
  };
}

replayTrace("Marbles", openMarbles, 500);
