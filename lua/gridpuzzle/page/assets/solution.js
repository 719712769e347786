// The timeline of a level's solution.
import { describeMove, sentence } from "./describe.js";
import { sceneAfter } from "./scene.js";
import { measured } from "./standing.js";

function withoutSolution({ status, limit, done }) {
  if (!status) return { headline: "Not playable" };
  if (status === "unsolvable") {
    return { tone: "dead", headline: "No solution", detail: "This level cannot be won." };
  }
  if (!done) return { headline: "Looking for a solution…" };
  const cause = limit ? `The search stopped at its limit on ${limit}. ` : "";
  return { headline: "No solution found", detail: `${cause}There may still be one.` };
}

function titleOf(level, { shortest }) {
  if (!shortest) return "Best solution known";
  return level.costs ? "Cheapest solution" : "Shortest solution";
}

// The actions of moves from the start, whose positions the graph knows.
export function actionsAlong(graph, moves) {
  let position = 1;
  return moves.map((name) => {
    const edge = graph.edges(position).find((each) => each.name === name);
    position = edge.target;
    return edge.action;
  });
}

// `actions` are those of the outlook's moves, if it has any.
export function solutionTimeline(level, board, outlook, actions) {
  const scenes = [level.start];
  for (const action of actions) scenes.push(sceneAfter(level, scenes.at(-1), action));
  const total = outlook.moves && measured(level, actions.length, outlook.cost);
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
      if (!outlook.moves) return withoutSolution(outlook);
      if (step === 0) return { headline: titleOf(level, outlook), detail: sentence(total) };
      const move = sentence(describeMove(level, scenes[step - 1], actions[step - 1].move));
      if (step === actions.length)
        return { tone: "won", headline: `Won in ${total}`, detail: move };
      return { headline: `Move ${step} of ${actions.length}`, detail: move };
    },
  };
}
