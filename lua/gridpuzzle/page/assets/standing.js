// The notices that tell a player how an attempt stands.
import { isLegal } from "./attempt.js";
import { describeMove } from "./describe.js";
import { counted } from "./dom.js";

// By the change that a move makes to the count, where that is not the usual one.
export const ASIDES = new Map([
  [0, "Moving the same piece on is still the same move."],
  [-1, "The piece is back where it was, so its move does not count."],
]);

// A playtest's graph has no distances, so it tells of no par and no dead end.
export function standingOf(play, aside) {
  const { moveCount, movesLeft, movesAstray, isWon, edges, graph } = play.attempt;
  const { playtest } = play.listener;
  const [made, fewest] = [counted(moveCount, "move"), graph.distance(1)];
  const par = playtest ? "" : `It can be done in ${fewest}.`;
  const wayOut = (count) => ({
    label: `Undo ${counted(count, "move")}`,
    take: () => play.undo(count),
  });
  if (isWon) {
    const { news, offer } = play.listener.afterWin();
    const verdict = playtest || moveCount > fewest ? par : "That is the fewest possible.";
    return { tone: "won", headline: `Won in ${made}`, detail: `${verdict} ${news ?? ""}`, offer };
  }
  if (playtest && moveCount > 0 && !edges.some(isLegal)) {
    return { tone: "dead", headline: "No move is left", offer: wayOut(1) };
  }
  if (playtest || movesLeft < Infinity) return { headline: made, detail: aside ?? par };
  if (fewest === Infinity) {
    return { tone: "dead", headline: "No solution", detail: "This level cannot be won." };
  }
  const detail = "No win is possible from here.";
  return { tone: "dead", headline: "Dead end", detail, offer: wayOut(movesAstray) };
}

export function hintNotice({ level, scene, moveCount }, { edge, total }) {
  const more = total - moveCount;
  const sum = moveCount > 0 ? `, which makes ${total} in all` : "";
  const detail =
    more > 0
      ? `You can win in ${counted(more, "move")} from here${sum}.`
      : "That wins, as part of your last move.";
  return { tone: "hint", headline: `Hint: ${describeMove(level, scene, edge)}`, detail };
}
