// The timeline of a level's solution.
import { describeMove, sentence } from "./describe.js";
import { counted } from "./dom.js";
import { sceneAfter } from "./scene.js";

function withoutSolution({ limit }, playtest) {
  if (playtest) return { headline: "Not playable" };
  if (!limit) return { tone: "dead", headline: "No solution", detail: "This level cannot be won." };
  const detail = `The search stopped at its limit on ${limit}. There may still be one.`;
  return { headline: "No solution found", detail };
}

export function solutionTimeline(level, board, playtest) {
  const actions = level.solution ?? [];
  const scenes = [level.start];
  for (const action of actions) scenes.push(sceneAfter(level, scenes.at(-1), action));
  const total =
    counted(actions.length, "move") + (level.cost ? `, at a cost of ${level.cost}` : "");
  let shown;
  return {
    length: actions.length,

    show(step, speed) {
      const backwards = step === shown - 1;
      const action = step === shown + 1 ? actions[shown] : backwards ? actions[step] : undefined;
      shown = step;
      return board.show(scenes[step], { action, backwards, speed });
    },

    tell(step) {
      if (!level.solution) return withoutSolution(level, playtest);
      if (step === 0) {
        return {
          headline: level.cost ? "Cheapest solution" : "Shortest solution",
          detail: sentence(total),
        };
      }
      const move = sentence(describeMove(level, scenes[step - 1], actions[step - 1].move));
      if (step === actions.length)
        return { tone: "won", headline: `Won in ${total}`, detail: move };
      return { headline: `Move ${step} of ${actions.length}`, detail: move };
    },
  };
}
