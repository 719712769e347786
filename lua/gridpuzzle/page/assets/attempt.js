// A player's way through a level's graph, which can be taken back. A restart is a turn too.
import { sameCell } from "./grid.js";
import { located, pieceAt, sceneAfter } from "./scene.js";

export const isLegal = (edge) => edge.target > 0;

// The runs of moves between the restarts of a history.
function runsOf(history) {
  const runs = [[]];
  for (const name of history) {
    if (name === null) runs.push([]);
    else runs.at(-1).push(name);
  }
  return runs;
}

export class Attempt {
  constructor(graph) {
    this.graph = graph;
    this.#replay([]);
  }

  // Goes on from an earlier attempt's history. Returns the first of its last moves that is illegal.
  async resume(history) {
    const runs = runsOf(history);
    let reason;
    for (const run of runs) reason = run.length ? await this.graph.reach(1, run) : undefined;
    this.#replay(history);
    const move = runs.at(-1)[this.moveCount];
    return move === undefined ? undefined : { number: this.moveCount + 1, move, reason };
  }

  // Whether the graph has read its level afresh, which outdates the scenes.
  get isOutdated() {
    return this.level !== this.graph.level;
  }

  renew() {
    this.#replay(this.history);
  }

  // The name of each move, and null for each restart.
  get history() {
    return this.turns.slice(1).map(({ edge }) => edge?.name ?? null);
  }

  // The names of the moves since the start or the last restart.
  get moves() {
    return runsOf(this.history).at(-1);
  }

  get position() {
    return this.turns.at(-1).position;
  }

  get scene() {
    return this.turns.at(-1).scene;
  }

  get moveCount() {
    return this.turns.at(-1).count;
  }

  get cost() {
    return this.turns.at(-1).cost;
  }

  // What a record keeps of a win.
  get win() {
    return { moves: this.moves, cost: this.level.costs ? this.cost : null };
  }

  get outlook() {
    return this.graph.outlook(this.position);
  }

  get isWon() {
    return this.graph.isWon(this.position);
  }

  get edges() {
    const edges = this.graph.edges(this.position);
    return edges
      .map((edge) => located(this.level, this.scene, edge))
      .filter((edge) => !edge.char || edge.cell || isLegal(edge));
  }

  // A move on the best way that is known, and what the count will be at the end of that way.
  get advice() {
    const { moves } = this.outlook;
    const isAsGood = ({ target }) =>
      !this.level.costs && this.graph.outlook(target).moves?.length === moves.length - 1;
    const best = this.edges.filter(
      (edge) => edge.name === moves[0] || (isLegal(edge) && isAsGood(edge)),
    );
    const change = (edge) => (this.#returns(edge) ? -1 : this.#inOneMove(edge) ? 0 : 1);
    const [edge] = best.sort((a, b) => change(a) - change(b));
    return { edge, total: this.moveCount + change(edge) + moves.length - 1 };
  }

  // How many moves must be taken back to leave every position that is known to be lost.
  get movesAstray() {
    const lost = this.#statuses.indexOf("unsolvable");
    return lost < 0 ? 0 : this.moveCount + 1 - lost;
  }

  // How many must be taken back to where a solution is known; undefined if there is no such place.
  get movesPastSolution() {
    const solved = this.#statuses.lastIndexOf("solved");
    return solved < 0 ? undefined : this.moveCount - solved;
  }

  // The position that it would help the player most to know more of, and the moves to it.
  get question() {
    const counts = [this.moveCount - this.movesAstray, 0].filter((count) => count >= 0);
    const positionAt = (count) => this.turns.at(count - this.moveCount - 1).position;
    const count = counts.find((each) => !this.graph.outlook(positionAt(each)).done);
    if (count === undefined) return undefined;
    return { position: positionAt(count), moves: this.moves.slice(0, count) };
  }

  // The moves of a cell, or of any cell of the piece on it.
  edgesAt(cell) {
    const piece = pieceAt(this.scene, cell);
    const isOwn = (other) => (piece ? pieceAt(this.scene, other) === piece : sameCell(cell, other));
    return this.edges.filter((edge) => edge.cell && isOwn(edge.cell));
  }

  // Where a piece may go any distance, one that is nudged on and on has made one move, or none.
  // Returns the change in the count of moves.
  make(edge) {
    const count = this.moveCount;
    const scene = sceneAfter(this.level, this.scene, edge.action);
    const [returns, whole] = [this.#returns(edge), this.#inOneMove(edge)];
    if (returns || whole) this.turns.pop();
    if (!returns) this.#push(whole ?? edge, scene);
    return this.moveCount - count;
  }

  restart() {
    if (this.moveCount > 0) this.turns.push({ ...this.turns[0] });
  }

  // Returns the earliest turn that it took back.
  undo(count) {
    return this.turns.splice(Math.max(1, this.turns.length - count))[0];
  }

  // Of each position since the last restart.
  get #statuses() {
    return this.turns.slice(-this.moveCount - 1).map(({ position }) => this.graph.status(position));
  }

  // Each run is made as far as it is legal.
  #replay(history) {
    this.level = this.graph.level;
    this.turns = [{ position: 1, scene: this.level.start, count: 0, cost: 0 }];
    for (const run of runsOf(history)) {
      this.restart();
      for (const name of run) {
        const edge = this.edges.find((each) => each.name === name && isLegal(each));
        if (!edge) break;
        this.#push(edge, sceneAfter(this.level, this.scene, edge.action));
      }
    }
  }

  #push(edge, scene) {
    const mover = edge.slides && pieceAt(this.scene, edge.cell)?.id;
    const [count, cost] = [this.moveCount + 1, this.cost + edge.cost];
    this.turns.push({ position: edge.target, scene, count, cost, edge, mover });
  }

  #continues(edge) {
    const { mover } = this.turns.at(-1);
    return mover && edge.slides && pieceAt(this.scene, edge.cell)?.id === mover;
  }

  #returns(edge) {
    return this.#continues(edge) && this.turns.at(-2).position === edge.target;
  }

  // The single move that does the same as the last one and then this one.
  #inOneMove(edge) {
    if (!this.#continues(edge)) return undefined;
    const edges = this.graph.edges(this.turns.at(-2).position);
    return edges.find(({ target }) => target === edge.target);
  }
}
