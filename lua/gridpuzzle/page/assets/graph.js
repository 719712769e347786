// The positions of a level and the moves between them. A graph is the page's one view of the rules:
//   level          as level.js reads it; a new object whenever it must be drawn afresh
//   steers         whether a heading alone always tells which move is meant
//   knows(position), isWon(position), edges(position)    The start is position 1.
//   reach(position, names)   gets to know the positions along moves, and gives any refusal's reason
//   outlook(position)        what is known of the way to a win, as in page/outlook.lua
//   status(position)         that of the outlook
//   ponder(position, names)  learns more of that, for a position that `names` lead to
// This file has the graph that page/graph.lua writes whole, and live.js the one that asks the rules.
import { Digits } from "./digits.js";
import { readLevel } from "./level.js";

export const UNKNOWN = { status: "unknown" };
export const WON = { status: "solved", moves: [], cost: 0, shortest: true, done: true };

// A move that the rules refuse has the target 0.
export function edgeOf(level, { action, target, cost = 1 }) {
  return { ...level.actions[action].move, action: level.actions[action], target, cost };
}

export function repeatsHeading(level, links) {
  const headings = links.flatMap(({ action }) => level.actions[action].move.heading ?? []);
  return new Set(headings).size < headings.length;
}

const [LOST, ENDED, FIRST_MOVE] = [0, 1, 2];

export class MappedGraph {
  #ways = [undefined];
  #firstMoves = [undefined];
  #actions = [];
  #targets = [];
  #costs = [];
  steers = true;

  constructor(data) {
    const level = (this.level = readLevel(data));
    const digits = new Digits(data.graph);
    const lastTargets = [1, 1];
    const readTarget = () => {
      const code = digits.next();
      return (lastTargets[code & 1] += code & 2 ? -(code >> 2) - 1 : code >> 2);
    };
    this.#firstMoves.push(0);
    while (!digits.done) {
      this.#ways.push(digits.next());
      for (let count = digits.next(); count > 0; count--) {
        const action = digits.next();
        const isMade = level.actions[action].refusal === undefined;
        this.#actions.push(action);
        this.#targets.push(isMade ? readTarget() : 0);
        if (level.costs) this.#costs.push(isMade ? level.costs[digits.next()] : 0);
      }
      this.#firstMoves.push(this.#actions.length);
      this.steers &&= !repeatsHeading(level, this.#links(this.#ways.length - 1));
    }
  }

  knows() {
    return true;
  }

  isWon(position) {
    return this.#ways[position] === ENDED;
  }

  edges(position) {
    return this.#links(position).map((link) => edgeOf(this.level, link));
  }

  reach() {}

  status(position) {
    return this.#ways[position] === LOST ? "unsolvable" : "solved";
  }

  outlook(position) {
    if (this.#ways[position] === LOST) return { status: "unsolvable", done: true };
    const outlook = { ...WON, moves: [] };
    while (!this.isWon(position)) {
      const edge = edgeOf(this.level, this.#links(position)[this.#ways[position] - FIRST_MOVE]);
      outlook.moves.push(edge.name);
      outlook.cost += edge.cost;
      position = edge.target;
    }
    return outlook;
  }

  #links(position) {
    const first = this.#firstMoves[position];
    return this.#actions.slice(first, this.#firstMoves[position + 1]).map((action, index) => {
      return { action, target: this.#targets[first + index], cost: this.#costs[first + index] };
    });
  }
}
