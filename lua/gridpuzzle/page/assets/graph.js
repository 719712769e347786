// The positions of a level and the moves between them, as page/graph.lua writes them.
import { Digits } from "./digits.js";

export class Graph {
  #distances = [undefined];
  #firstMoves = [undefined];
  #actions = [];
  #targets = [];

  // Whether a heading alone always tells which move is meant, so that no piece need be chosen.
  steers = true;

  constructor(level) {
    const digits = new Digits(level.graph);
    const lastTargets = [1, 1];
    const readTarget = () => {
      const code = digits.next();
      return (lastTargets[code & 1] += code & 2 ? -(code >> 2) - 1 : code >> 2);
    };
    while (!digits.done) {
      this.#distances.push((digits.next() || Infinity) - 1);
      this.#firstMoves.push(this.#actions.length);
      const headings = [];
      for (let count = digits.next(); count > 0; count--) {
        const action = level.actions[digits.next()];
        const { heading } = action.move;
        this.#actions.push(action);
        this.#targets.push(action.refusal === undefined ? readTarget() : 0);
        if (heading && headings.includes(heading)) this.steers = false;
        if (this.steers) headings.push(heading);
      }
    }
    this.#firstMoves.push(this.#actions.length);
  }

  // Moves to a win; Infinity at a dead end. The start is position 1.
  distance(position) {
    return this.#distances[position];
  }

  // The moves from a position. One that the rules refuse has the target 0.
  edges(position) {
    const first = this.#firstMoves[position];
    return this.#actions
      .slice(first, this.#firstMoves[position + 1])
      .map((action, index) => ({ ...action.move, action, target: this.#targets[first + index] }));
  }
}
