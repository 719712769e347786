// Puts a level's verdict, and how it differs from an earlier one, into words.
import { counted } from "../../../page/assets/dom.js";

const PLAIN_OUTCOMES = { unsolvable: "unsolvable", invalid: "invalid", error: "error in a rule" };
const INTENDED_WORDS = { longer: "your solution is beaten", broken: "your solution is broken" };

// A search that hit a limit has proved only a lower bound, and its best may not be the shortest.
function rangeWords({ at_least: least, best, has_costs: hasCosts, is_hurried: isHurried }) {
  if (!least && !best) return isHurried ? "solving" : "no solution found";
  if (hasCosts) return best ? `cost ${least ?? 0} to ${best.cost}` : `cost ${least} or more`;
  if (!best) return `${counted(least, "move")} or more, if any`;
  return `${least ?? 0} to ${counted(best.length, "move")}`;
}

export function verdictWords(verdict) {
  if (!verdict) return "solving";
  if (verdict.status === "limit") return rangeWords(verdict);
  if (verdict.length === 0) return "won at the start";
  const cost = verdict.cost === undefined ? "" : `, cost ${verdict.cost}`;
  return PLAIN_OUTCOMES[verdict.status] ?? counted(verdict.length, "move") + cost;
}

// A class of studio.css.
export function toneOf(verdict) {
  if (!verdict) return "pending";
  if (verdict.status === "limit") return verdict.is_hurried ? "pending" : "open";
  return verdict.length > 0 ? "good" : "bad";
}

export function difficultyOf({ difficulty } = {}) {
  return difficulty === undefined ? "" : `difficulty ${difficulty.toFixed(1)}`;
}

export const intendedOf = ({ status, intended } = {}) =>
  status === "unsolvable" ? undefined : INTENDED_WORDS[intended];

// Only what is proved.
export function changesOf(before, after) {
  // A level that was won at the start was only a blank page.
  if (!before || before.length === 0 || !after || after.status === "error") return [];
  const stateOf = ({ status, best }) => (status === "solved" || best ? "solvable" : status);
  const [old, now] = [stateOf(before), stateOf(after)];
  if (old !== now) {
    if (now === "limit") return old === "invalid" ? ["now valid"] : [];
    return old === "limit" && now !== "invalid" ? [] : [`now ${now}`];
  }
  if (before.status !== "solved" || after.status !== "solved") return [];
  const changes = [];
  if (before.length !== after.length) changes.push(`${before.length} → ${after.length}`);
  if (before.cost !== after.cost) {
    changes.push(`cost ${before.cost ?? before.length} → ${after.cost ?? after.length}`);
  }
  const [were, are] = [before.shortest_solutions, after.shortest_solutions];
  if (were && are && (were === 1) !== (are === 1)) {
    changes.push(are === 1 ? "now unique" : "no longer unique");
  }
  return changes;
}

// The page shows the level and the cell, so a message need not name them.
export const withoutPlace = (message) =>
  message.replace(/^(level "(\\.|[^"])*"[,:] )?((line \d+|rows\[\d+\])(, column \d+)?: )?/, "");

// The sentences that go under a verdict's outcome.
export function remarksOn(verdict) {
  if (!verdict) return [];
  const { status, message, reason, limit, shortest_solutions: count, intended } = verdict;
  const kind = verdict.has_costs ? "cheapest" : "shortest";
  const remarks = [message ? withoutPlace(message) : reason];
  if (count && verdict.length > 0)
    remarks.push(`${counted(count, `${kind} solution`)}; ${difficultyOf(verdict)}`);
  if (status === "limit" && !verdict.is_hurried) {
    remarks.push(`the search stopped at its limit on ${limit}`);
  }
  if (intended === "broken") remarks.push(`${INTENDED_WORDS.broken}: ${verdict.intended_fault}`);
  if (intended === "longer") {
    remarks.push(`${INTENDED_WORDS.longer}: it takes ${counted(verdict.intended_length, "move")}`);
  }
  if (intended === "shortest") remarks.push(`your solution is a ${kind} one`);
  return [...remarks, ...(verdict.warnings ?? [])].filter(Boolean);
}
