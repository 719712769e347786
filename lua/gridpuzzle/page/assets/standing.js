// The notices that tell a player how an attempt stands.
import { isLegal } from "./attempt.js";
import { describeMove } from "./describe.js";
import { counted } from "./dom.js";

// By the change that a move makes to the count, where that is not the usual one.
export const ASIDES = new Map([
  [0, "Moving the same piece on is still the same move."],
  [-1, "The piece is back where it was, so its move does not count."],
]);

// Sums of fractions differ in their last digits.
export const costText = (cost) => String(Number(cost.toPrecision(12)));

// "3 moves", or where the level has costs "3 moves, at a cost of 7".
export function measured(level, count, cost) {
  return counted(count, "move") + (level.costs ? `, at a cost of ${costText(cost)}` : "");
}

function wayBack(play, count) {
  return { label: `Undo ${counted(count, "move")}`, take: () => play.undo(count) };
}

function parOf(level, { moves, cost }) {
  if (!moves) return "";
  return `It can be done ${level.costs ? `at a cost of ${costText(cost)}` : `in ${moves.length}`}.`;
}

function verdictOf(attempt, best) {
  const { level, moveCount, cost } = attempt;
  if (!best.moves) return "";
  const [own, par] = level.costs ? [cost, best.cost] : [moveCount, best.moves.length];
  const excess = costText(own) - costText(par);
  if (excess > 0) return parOf(level, best);
  if (best.shortest) return `That is the ${level.costs ? "cheapest" : "fewest"} possible.`;
  return excess < 0 ? "That beats the best solution known." : "No better solution is known.";
}

// A playtest tells of no par and no dead end.
export function standingOf(play, aside) {
  const { attempt } = play;
  const { level, moveCount, cost, isWon, edges, graph } = attempt;
  const { playtest } = play.listener;
  const made = measured(level, moveCount, cost);
  const best = playtest ? {} : graph.outlook(1);
  if (isWon) {
    const { news = "", offer } = play.listener.afterWin();
    const detail = `${verdictOf(attempt, best)} ${news}`;
    return { tone: "won", headline: `Won in ${made}`, detail, offer };
  }
  if (best.status === "unsolvable") {
    return { tone: "dead", headline: "No solution", detail: "This level cannot be won." };
  }
  if (!playtest && attempt.movesAstray) {
    const detail = "No win is possible from here.";
    return {
      tone: "dead",
      headline: "Dead end",
      detail,
      offer: wayBack(play, attempt.movesAstray),
    };
  }
  if (moveCount > 0 && !edges.some(isLegal)) {
    return { tone: "dead", headline: "No move is left", offer: wayBack(play, 1) };
  }
  return { headline: made, detail: aside ?? parOf(level, best) };
}

export function hintNotice({ level, scene, moveCount, outlook }, { edge, total }) {
  const more = total - moveCount;
  const sum = moveCount > 0 && !level.costs ? `, which makes ${total} in all` : "";
  const price = level.costs ? `, at a cost of ${costText(outlook.cost)}` : "";
  const doubt = outlook.shortest ? "" : " There may be a better way.";
  const detail =
    more > 0
      ? `You can win in ${counted(more, "move")} from here${sum}${price}.${doubt}`
      : "That wins, as part of your last move.";
  return { tone: "hint", headline: `Hint: ${describeMove(level, scene, edge)}`, detail };
}

export function noHintNotice(play) {
  const { outlook, movesPastSolution: back } = play.attempt;
  return {
    tone: "hint",
    headline: outlook.done ? "No hint found" : "Looking for a hint…",
    detail: back ? `A solution is known from ${counted(back, "move")} ago.` : "You can play on.",
    offer: back ? wayBack(play, back) : undefined,
  };
}
