// Shows the steps of classic/marbles/recorder.lua.
import { openBoard } from "../board.js";
import { readRecords } from "../digits.js";
import { explainLevel } from "../legend.js";
import { readLevel } from "../level.js";
import { sceneAfter } from "../scene.js";
import { replayTrace } from "./trace.js";

function openMarbles(trace) {
  const level = readLevel(trace.level);
  const board = openBoard(level);
  const steps = [];
  for (const [earlier, number] of readRecords(trace.steps, 2)) {
    const [from, action] = [steps[earlier]?.to ?? level.start, level.actions[number - 1]];
    steps.push({ from, action, to: action ? sceneAfter(level, from, action) : from });
  }
  explainLevel(level);
  return (step, speed) => {
    const { from, action, to } = steps[step];
    board.show(from, { speed: Infinity });
    if (action?.refusal !== undefined) return board.refuse(action, speed);
    return action ? board.show(to, { action, speed }) : 0;
  };
}

replayTrace("Marbles", openMarbles, 500);
