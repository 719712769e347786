// A level being played: turns what the player does into moves, and tells how things stand.
import {
  destinationOf,
  edgeToCell,
  edgeToward,
  frontOf,
  nearestToward,
  pivotOf,
  progressTo,
} from "./aim.js";
import { isLegal } from "./attempt.js";
import { Controls } from "./controls.js";
import { describeCell, describeChange, describeMove, sentence } from "./describe.js";
import { counted } from "./dom.js";
import { along, apart, headingTo, indexOf, sameCell } from "./grid.js";
import { notify } from "./notice.js";
import { cellsOf, pieceAt } from "./scene.js";

const roundedCell = ({ row, col }) => ({ row: Math.round(row), col: Math.round(col) });

// By the change that a move makes to the count, where that is not the usual one.
const ASIDES = new Map([
  [0, "Moving the same piece on is still the same move."],
  [-1, "The piece is back where it was, so its move does not count."],
]);

export class Play {
  // The cell that is chosen, or one of the piece that is.
  #chosen;
  #hinted;

  // `listener` has note(event, counts) and afterWin(), and says whether this is a playtest.
  constructor(attempt, board, listener) {
    const { level, graph } = attempt;
    Object.assign(this, { attempt, level, board, listener });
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
      this.listener.note(`(refused ${edge.name})`);
      const detail = sentence(edge.action.refusal);
      return this.#update({ tone: "refused", headline: "Not allowed", detail });
    }
    const before = attempt.scene;
    const change = attempt.make(edge);
    this.listener.note(edge.name, { moves: Math.max(change, 0) });
    board.show(attempt.scene, { action: edge.action });
    this.#follow(before, edge.cell ?? this.#chosen);
    this.#update({
      aside: ASIDES.get(change),
      spoken: describeChange(level, before, attempt.scene),
    });
  }

  undo(count) {
    const { attempt } = this;
    const turn = attempt.undo(count);
    if (!turn) return;
    const { edge } = turn;
    for (let done = 0; done < count; done++) this.listener.note("(undo)", { undos: 1 });
    this.board.show(attempt.scene, count === 1 ? { action: edge?.action, backwards: true } : {});
    this.#chosen = this.choosesPieces || this.choosesCells ? edge?.cell : undefined;
    this.#update();
  }

  restart() {
    const { attempt } = this;
    const made = counted(attempt.moveCount, "move");
    if (attempt.moveCount === 0) return;
    attempt.restart();
    this.listener.note("(restart)", { restarts: 1 });
    this.board.show(attempt.scene);
    this.#chosen = undefined;
    this.#update({ aside: `Undo brings back your ${made}.` });
  }

  hint() {
    const { attempt, level } = this;
    if (attempt.isWon || attempt.movesLeft === Infinity) return this.#update();
    const { edge, total } = attempt.advice;
    const headline = `Hint: ${describeMove(level, attempt.scene, edge)}`;
    const more = total - attempt.moveCount;
    const sum = attempt.moveCount > 0 ? `, which makes ${total} in all` : "";
    const detail =
      more > 0
        ? `You can win in ${counted(more, "move")} from here${sum}.`
        : "That wins, as part of your last move.";
    this.#chosen = edge.cell;
    this.#update({ tone: "hint", headline, detail }, edge);
  }

  steer(heading) {
    const { attempt } = this;
    if (attempt.isWon) return;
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
    if (attempt.isWon) return;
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

  // A playtest's graph has no distances, so it tells of no par and no dead end.
  #standing(aside) {
    const { moveCount, movesLeft, movesAstray, isWon, edges, graph } = this.attempt;
    const { playtest } = this.listener;
    const [made, fewest] = [counted(moveCount, "move"), graph.distance(1)];
    const par = playtest ? "" : `It can be done in ${fewest}.`;
    const wayOut = (count) => ({
      label: `Undo ${counted(count, "move")}`,
      take: () => this.undo(count),
    });
    if (isWon) {
      const { news, offer } = this.listener.afterWin();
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
    const chosen = attempt.isWon ? undefined : this.#chosen;
    const edges = chosen && !hinted ? attempt.edgesAt(chosen) : [];
    const destinations = edges
      .filter((edge) => edge.heading && isLegal(edge))
      .map((edge) => destinationOf(attempt.scene, edge));
    this.board.mark({ chosen, destinations, arrow: this.#arrowFor(hinted) });
    this.controls.update(hinted);
    notify({ ...this.#standing(news?.aside), ...news });
  }
}
