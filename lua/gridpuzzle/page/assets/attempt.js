// A player's way through a level's graph, which can be taken back.
import { Graph } from "./graph.js";
import { sameCell } from "./grid.js";
import { pieceAt, sceneAfter } from "./scene.js";

export class Attempt {
  constructor(level) {
    this.level = level;
    this.graph = new Graph(level);
    this.turns = [{ position: 1, scene: level.start }];
  }

  get scene() {
    return this.turns.at(-1).scene;
  }

  get moveCount() {
    return this.turns.length - 1;
  }

  get movesLeft() {
    return this.graph.distance(this.turns.at(-1).position);
  }

  get edges() {
    return this.graph.edges(this.turns.at(-1).position);
  }

  get bestEdge() {
    return this.edges.find(({ target }) => this.graph.distance(target) === this.movesLeft - 1);
  }

  // How many moves were made since the level could last be won.
  get movesAstray() {
    return this.turns.filter(({ position }) => this.graph.distance(position) === Infinity).length;
  }

  // The moves of a cell, or of any cell of the piece on it.
  edgesAt(cell) {
    const piece = pieceAt(this.scene, cell);
    const isOwn = (other) => (piece ? pieceAt(this.scene, other) === piece : sameCell(cell, other));
    return this.edges.filter((edge) => edge.cell && isOwn(edge.cell));
  }

  // Where moves have a distance, a piece that is nudged on and on has made one move, or none.
  make(edge) {
    const scene = sceneAfter(this.level, this.scene, edge.action);
    const mover = edge.distance && pieceAt(this.scene, edge.cell)?.id;
    const earlier = this.turns.at(-2);
    if (mover && mover === this.turns.at(-1).mover) {
      const direct = this.graph
        .edges(earlier.position)
        .find(({ target }) => target === edge.target);
      if (direct || earlier.position === edge.target) this.turns.pop();
      if (earlier.position === edge.target) return;
      edge = direct ?? edge;
    }
    this.turns.push({ position: edge.target, scene, edge, mover });
  }

  // Returns the last move that it took back.
  undo(count) {
    return this.turns.splice(Math.max(1, this.turns.length - count))[0]?.edge;
  }
}
