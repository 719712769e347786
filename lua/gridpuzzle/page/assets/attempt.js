// A player's way through a level's graph, which can be taken back. A restart is a turn too.
import { Graph } from "./graph.js";
import { sameCell } from "./grid.js";
import { located, pieceAt, sceneAfter } from "./scene.js";

export const isLegal = (edge) => edge.target > 0;

export class Attempt {
  // `history` is that of an earlier attempt, to go on from.
  constructor(level, history) {
    this.level = level;
    this.graph = new Graph(level);
    this.turns = [{ position: 1, scene: level.start, count: 0 }];
    for (const name of history) {
      const edge = this.edges.find((each) => each.name === name && isLegal(each));
      if (edge) this.#push(edge, sceneAfter(level, this.scene, edge.action));
      else this.restart();
    }
  }

  // The name of each move, and null for each restart.
  get history() {
    return this.turns.slice(1).map(({ edge }) => edge?.name ?? null);
  }

  get scene() {
    return this.turns.at(-1).scene;
  }

  get moveCount() {
    return this.turns.at(-1).count;
  }

  get movesLeft() {
    return this.graph.distance(this.turns.at(-1).position);
  }

  get isWon() {
    return this.movesLeft === 0;
  }

  get edges() {
    const edges = this.graph.edges(this.turns.at(-1).position);
    return edges
      .map((edge) => located(this.level, this.scene, edge))
      .filter((edge) => !edge.char || edge.cell || isLegal(edge));
  }

  // A move on a shortest way, and what the count will be at the end of that way.
  get advice() {
    const best = this.edges.filter(
      ({ target }) => this.graph.distance(target) === this.movesLeft - 1,
    );
    const change = (edge) => (this.#returns(edge) ? -1 : this.#inOneMove(edge) ? 0 : 1);
    const [edge] = best.sort((a, b) => change(a) - change(b));
    return { edge, total: this.moveCount + change(edge) + this.movesLeft - 1 };
  }

  // How many moves were made since the level could last be won.
  get movesAstray() {
    const isAlive = ({ position }) => this.graph.distance(position) < Infinity;
    return this.turns.length - 1 - this.turns.findLastIndex(isAlive);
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

  #push(edge, scene) {
    const mover = edge.slides && pieceAt(this.scene, edge.cell)?.id;
    this.turns.push({ position: edge.target, scene, count: this.moveCount + 1, edge, mover });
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
