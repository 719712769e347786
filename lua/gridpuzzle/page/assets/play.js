// A level being played: turns what the player does into moves, and tells how things stand.
import {
  destinationOf,
  edgeToCell,
  edgeToward,
  frontOf,
  isLegal,
  nearestToward,
  pivotOf,
  progressTo,
} from "./aim.js";
import { Controls } from "./controls.js";
import { describeCell, describeChange, describeMove, sentence } from "./describe.js";
import { counted } from "./dom.js";
import { along, apart, headingTo, indexOf, sameCell } from "./grid.js";
import { notify } from "./notice.js";
import { cellsOf, pieceAt } from "./scene.js";

const roundedCell = ({ row, col }) => ({ row: Math.round(row), col: Math.round(col) });

export class Play {
  // The cell that is chosen, or one of the piece that is.
  #chosen;
  #hinted;

  // `onWin` returns what to offer the winner, if anything.
  constructor(attempt, board, onWin) {
    const { level, graph } = attempt;
    Object.assign(this, { attempt, level, board, onWin });
    this.choosesPieces = !graph.steers && level.moves.some((move) => move.cell && move.heading);
    this.choosesCells = level.moves.some((move) => move.cell && !move.heading);
    this.controls = new Controls(this);
    board.show(attempt.scene);
    this.#update();
  }

  close() {
    this.controls.close();
    this.board.mark();
  }

  make(edge) {
    const { attempt, board, level } = this;
    if (!edge || !isLegal(edge)) board.show(attempt.scene);
    if (!edge) return this.#update({ spoken: "Nothing moves." });
    if (!isLegal(edge)) {
      board.refuse(edge.action);
      const detail = sentence(edge.action.refusal);
      return this.#update({ tone: "refused", headline: "Not allowed", detail, offer: undefined });
    }
    const before = attempt.scene;
    attempt.make(edge);
    board.show(attempt.scene, { action: edge.action });
    this.#follow(before, edge.cell ?? this.#chosen);
    this.#update({ spoken: describeChange(level, before, attempt.scene) });
  }

  undo(count) {
    const { attempt } = this;
    const edge = attempt.undo(count);
    if (!edge) return;
    this.board.show(attempt.scene, count === 1 ? { action: edge.action, backwards: true } : {});
    this.#chosen = this.choosesPieces || this.choosesCells ? edge.cell : undefined;
    this.#update();
  }

  hint() {
    const { attempt, level } = this;
    if (attempt.movesLeft === 0 || attempt.movesLeft === Infinity) return this.#update();
    const edge = attempt.bestEdge;
    const headline = `Hint: ${describeMove(level, attempt.scene, edge)}`;
    const detail = `You can win in ${counted(attempt.movesLeft, "move")} from here.`;
    this.#chosen = edge.cell;
    this.#update({ tone: "hint", headline, detail }, edge);
  }

  steer(heading) {
    const { attempt } = this;
    if (attempt.movesLeft === 0) return;
    const free = attempt.edges.filter((edge) => !this.choosesPieces || !edge.cell);
    const own = this.choosesPieces && this.#chosen ? attempt.edgesAt(this.#chosen) : [];
    const edge =
      this.#hinted?.heading === heading ? this.#hinted : edgeToward([...own, ...free], heading);
    if (edge) return this.make(edge);
    if (!this.#chosen && (this.choosesPieces || this.choosesCells)) return this.chooseNext(1);
    if (!this.choosesCells) return this.make(undefined);
    this.#choose(nearestToward(this.#choices(), this.#chosen, heading) ?? this.#chosen);
  }

  chooseNext(step) {
    const { scene } = this.attempt;
    const choices = this.#choices();
    const piece = this.#chosen && pieceAt(scene, this.#chosen);
    const own = piece ? cellsOf(piece) : this.#chosen ? [this.#chosen] : [];
    const at = choices.findIndex((cell) => own.some((other) => sameCell(cell, other)));
    this.#choose(choices.at(at < 0 ? Math.min(step, 0) : (at + step) % choices.length));
  }

  // Makes the chosen cell's own move.
  press() {
    if (!this.#chosen) return this.chooseNext(1);
    this.make(this.#edgeOn(this.#chosen));
  }

  tap(place) {
    const { attempt, level } = this;
    const [cell, pivot] = [roundedCell(place), pivotOf(level, attempt.scene)];
    if (attempt.movesLeft === 0) return;
    if (this.#edgeOn(cell)) return this.make(this.#edgeOn(cell));
    const own = attempt.edgesAt(cell);
    const legal = own.filter(isLegal);
    if (!this.choosesPieces && legal.length === 1) return this.make(legal[0]);
    if (own.length) return this.#choose(cell);
    const aimed = this.#chosen && edgeToCell(attempt.scene, attempt.edgesAt(this.#chosen), cell);
    if (aimed && !pieceAt(attempt.scene, cell)) return this.make(aimed);
    if (!level.moves.some((move) => move.heading && !move.cell)) return this.#choose(undefined);
    if (apart(pivot, place) > 0.4) this.#swipe(headingTo(pivot, place));
  }

  // A piece whose moves have distances follows the pointer, as far as it can go.
  drag(from, to) {
    const { attempt } = this;
    const cell = roundedCell(from);
    const edges = attempt.edgesAt(cell).filter((edge) => edge.distance && isLegal(edge));
    const piece = pieceAt(attempt.scene, cell);
    if (!piece || !edges.length) return;
    const heading = headingTo(from, to);
    const room = edgeToward(edges, heading, this.level.rows + this.level.cols)?.distance ?? 0;
    if (!this.#chosen || !sameCell(this.#chosen, cell)) this.#choose(cell);
    this.board.drag(piece.id, along(piece, heading, Math.min(room, progressTo(from, to, heading))));
  }

  release(from, to, heading) {
    const own = this.attempt.edgesAt(roundedCell(from)).filter((edge) => edge.heading);
    if (!own.length) return this.#swipe(heading);
    this.#chosen = roundedCell(from);
    this.make(edgeToward(own, heading, progressTo(from, to, heading)));
  }

  cancel() {
    this.board.show(this.attempt.scene);
  }

  #swipe(heading) {
    const edges = this.attempt.edges.filter((edge) => !edge.cell || !this.choosesPieces);
    this.make(edgeToward(edges, heading));
  }

  #edgeOn(cell) {
    return this.attempt.edges.find(
      (edge) => !edge.heading && edge.cell && sameCell(edge.cell, cell),
    );
  }

  // The cells that moves begin on, in reading order.
  #choices() {
    const cells = this.attempt.edges.flatMap((edge) => edge.cell ?? []);
    const byIndex = new Map(cells.map((cell) => [indexOf(this.level, cell), cell]));
    return [...byIndex].sort(([a], [b]) => a - b).map(([, cell]) => cell);
  }

  #choose(cell) {
    this.#chosen = cell;
    this.#update(
      cell && { spoken: `Chosen: ${describeCell(this.level, this.attempt.scene, cell)}.` },
    );
  }

  // Keeps a piece chosen when it moves.
  #follow(before, cell) {
    const id = cell && this.choosesPieces && pieceAt(before, cell)?.id;
    const piece = this.attempt.scene.pieces.find((each) => each.id === id);
    this.#chosen = piece ? cellsOf(piece)[0] : this.choosesCells ? cell : undefined;
  }

  #standing() {
    const { moveCount, movesLeft, movesAstray, graph } = this.attempt;
    const [made, fewest] = [counted(moveCount, "move"), graph.distance(1)];
    if (fewest === Infinity) {
      return { tone: "dead", headline: "No solution", detail: "This level cannot be won." };
    }
    if (movesLeft === Infinity) {
      const offer = {
        label: `Undo ${counted(movesAstray, "move")}`,
        take: () => this.undo(movesAstray),
      };
      return { tone: "dead", headline: "Dead end", detail: "No win is possible from here.", offer };
    }
    if (movesLeft > 0) return { headline: made, detail: `It can be done in ${fewest}.` };
    const detail =
      moveCount > fewest ? `It can be done in ${fewest}.` : "That is the fewest possible.";
    return { tone: "won", headline: `Won in ${made}`, detail, offer: this.onWin() };
  }

  #arrowFor(edge) {
    const { scene } = this.attempt;
    if (!edge?.heading || this.level.texts) return undefined;
    const from = edge.cell ? frontOf(scene, edge) : pivotOf(this.level, scene);
    const steps = this.level.tilts ? this.level.rows + this.level.cols : (edge.distance ?? 0.7);
    return { heading: edge.heading, cell: along(from, edge.heading, steps) };
  }

  #update(news, hinted) {
    const { attempt } = this;
    this.#hinted = hinted;
    const chosen = attempt.movesLeft > 0 ? this.#chosen : undefined;
    const edges = chosen && !hinted ? attempt.edgesAt(chosen) : [];
    const destinations = edges
      .filter((edge) => edge.heading && isLegal(edge))
      .map((edge) => destinationOf(attempt.scene, edge));
    this.board.mark({ chosen, destinations, arrow: this.#arrowFor(hinted) });
    this.controls.update(hinted);
    notify({ ...this.#standing(), ...news });
  }
}
