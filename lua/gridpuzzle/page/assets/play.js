// A level being played: turns what the player does into moves.
import {
  arrowFor,
  destinationOf,
  dragged,
  edgeToCell,
  edgeToward,
  headingAmong,
  headingTapped,
  nearestToward,
  steeredPiece,
} from "./aim.js";
import { isLegal } from "./attempt.js";
import { Controls } from "./controls.js";
import { describeCell, describeChange, sentence } from "./describe.js";
import { counted } from "./dom.js";
import { indexOf, minus, plus, rounded, sameCell } from "./grid.js";
import { namesPiece } from "./moves.js";
import { notify } from "./notice.js";
import { cellsOf } from "./pieces.js";
import { pieceAt } from "./scene.js";
import { ASIDES, hintNotice, noHintNotice, standingOf } from "./standing.js";
import { inTurn } from "./turns.js";

const INPUTS = ["make", "undo", "restart", "hint", "steer", "press", "tap", "release"];

export class Play {
  // The cell that is chosen, or one of the piece that is.
  #chosen;
  #hinted;
  #news;
  #told;
  #isClosed = false;
  // The Play that takes the input that is still waiting, if the level has been drawn afresh.
  successor;

  // `listener` has note(event, counts), refuse(move, reason), explore(edge) and afterWin(), and
  // says whether this is a playtest.
  constructor(attempt, board, listener) {
    const { level, graph } = attempt;
    Object.assign(this, { attempt, level, board, listener });
    this.choosesPieces = !graph.steers && level.moves.some(namesPiece);
    this.choosesCells = level.moves.some((move) => move.cell && !move.heading);
    // The kinds of move that a heading can make, such as "walk" and "pull"; undefined for a bare one.
    this.modes = [...new Set(level.moves.filter((move) => move.heading).map(({ mode }) => mode))];
    this.mode = this.modes.includes(undefined) ? undefined : this.modes[0];
    for (const name of INPUTS) {
      const input = this[name].bind(this);
      const take = (values) => (this.#isClosed ? this.successor?.[name] : input)?.(...values);
      this[name] = (...values) => inTurn(() => take(values));
    }
    this.controls = new Controls(this);
    board.show(attempt.scene);
    this.#update();
  }

  close() {
    this.#isClosed = true;
    this.controls.close();
    this.board.mark();
  }

  make(move) {
    const { attempt, board } = this;
    const edge = this.#edgeNamed(move?.name);
    if (!edge || !isLegal(edge)) board.show(attempt.scene);
    if (!edge) return this.#update(attempt.isWon ? {} : { detail: "Nothing moves." });
    if (!isLegal(edge)) {
      board.refuse(edge.action, 1, edge.cell ? pieceAt(attempt.scene, edge.cell) : this.#steered);
      this.listener.refuse(edge.name, edge.action.refusal);
      const detail = sentence(edge.action.refusal);
      return this.#update({ tone: "refused", headline: "Not allowed", detail });
    }
    if (attempt.graph.knows(edge.target)) this.makeKnown(edge);
    else this.listener.explore(edge);
  }

  // Makes a legal move to a position that the graph knows.
  makeKnown({ name }) {
    const { attempt, board, level } = this;
    const edge = this.#edgeNamed(name);
    if (edge.heading) this.mode = edge.mode;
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
    const { attempt } = this;
    if (attempt.isWon || attempt.movesAstray) return this.#update();
    if (!attempt.outlook.moves) return this.#update({ ...noHintNotice(this), awaitsHint: true });
    const { advice } = attempt;
    this.#chosen = advice.edge.cell;
    if (advice.edge.heading) this.mode = advice.edge.mode;
    this.#update(hintNotice(attempt, advice), advice.edge);
  }

  // Tells what a search has just found out.
  hear() {
    if (this.#news?.awaitsHint) this.hint();
    else if (JSON.stringify(this.#notice) !== this.#told) this.#tell();
  }

  // Shows a notice until the next move.
  tell(news) {
    this.#update(news);
  }

  steer(heading) {
    const { attempt } = this;
    if (attempt.isWon) return;
    const edge = this.#hinted?.heading === heading ? this.#hinted : this.#edgeFor(heading);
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

  nextMode() {
    this.mode = this.modes[(this.modes.indexOf(this.mode) + 1) % this.modes.length];
    this.#update({ spoken: `Mode: ${this.mode ?? "move"}.` });
  }

  // Makes the chosen cell's own move.
  press() {
    if (!this.#chosen) return this.chooseNext(1);
    this.make(this.#edgeOn(this.#chosen));
  }

  tap(place) {
    const { attempt, level } = this;
    const [{ scene }, cell] = [attempt, rounded(place)];
    if (attempt.isWon) return;
    if (this.#edgeOn(cell)) return this.make(this.#edgeOn(cell));
    const own = attempt.edgesAt(cell);
    const legal = own.filter(isLegal);
    if (!this.choosesPieces && legal.length === 1 && !legal[0].char) return this.make(legal[0]);
    if (own.length) return this.#choose(cell);
    const isFree = this.#chosen && !pieceAt(scene, cell);
    const aimed = isFree && edgeToCell(level, scene, attempt.edgesAt(this.#chosen), cell);
    if (aimed) return this.make(aimed);
    if (!level.moves.some((move) => move.heading && !move.cell)) return this.#choose(undefined);
    const heading = headingTapped(level, scene, this.#steered, place);
    this.make(heading && this.#edgeFor(heading));
  }

  // A piece that slides any distance follows the pointer, as far as it can go.
  drag(from, to) {
    const { attempt } = this;
    const cell = rounded(from);
    const edges = attempt.edgesAt(cell).filter((edge) => edge.slides && isLegal(edge));
    const piece = pieceAt(attempt.scene, cell);
    if (!piece || !edges.length) return;
    if (!this.#chosen || !sameCell(this.#chosen, cell)) this.#choose(cell);
    this.board.drag(piece.id, plus(piece, dragged(edges, minus(to, from)).offset));
  }

  release(from, to) {
    const heading = headingAmong(this.level.headings, from, to);
    const own = this.attempt.edgesAt(rounded(from)).filter((edge) => edge.heading);
    if (!own.length) return this.make(this.#edgeFor(heading));
    this.#chosen = rounded(from);
    this.make(dragged(own, minus(to, from)).edge ?? edgeToward(own, heading));
  }

  cancel() {
    this.board.show(this.attempt.scene);
  }

  get #steered() {
    const { scene } = this.attempt;
    return (this.#chosen && pieceAt(scene, this.#chosen)) ?? steeredPiece(this.level, scene);
  }

  // The move for a heading alone. Where only diagonals lead up or down, one that is legal will do.
  #edgeFor(heading) {
    const { attempt, level } = this;
    const free = attempt.edges.filter(
      (edge) => edge.mode === this.mode && !(this.choosesPieces && edge.cell),
    );
    const own = this.choosesPieces && this.#chosen ? attempt.edgesAt(this.#chosen) : [];
    if (level.headings.includes(heading)) return edgeToward([...own, ...free], heading);
    const near = [...own, ...free].filter(
      (edge) => isLegal(edge) && edge.heading?.includes(heading),
    );
    return near.length === 1 ? near[0] : undefined;
  }

  #edgeNamed(name) {
    return this.attempt.edges.find((edge) => edge.name === name);
  }

  #edgeOn(cell) {
    return this.attempt.edges.find(
      (edge) => !edge.heading && edge.cell && sameCell(edge.cell, cell),
    );
  }

  // The cells that legal moves begin on, in reading order.
  #choices() {
    const cells = this.attempt.edges.filter(isLegal).flatMap((edge) => edge.cell ?? []);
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

  #update(news, hinted) {
    const { attempt } = this;
    this.#hinted = hinted;
    // Where moves name a piece by its character, one is always chosen.
    if (this.choosesPieces) this.#chosen ??= attempt.edges.find((edge) => edge.char)?.cell;
    const chosen = attempt.isWon ? undefined : this.#chosen;
    const edges = chosen && !hinted ? attempt.edgesAt(chosen) : [];
    const destinations = edges
      .filter((edge) => edge.heading && !edge.char && isLegal(edge))
      .map((edge) => destinationOf(this.level, attempt.scene, edge));
    const arrow = hinted && arrowFor(this.level, attempt.scene, hinted, this.#steered);
    this.board.mark({ chosen, destinations, arrow });
    this.controls.update(hinted);
    this.#news = news;
    this.#tell();
  }

  get #notice() {
    return { ...standingOf(this, this.#news?.aside), ...this.#news };
  }

  #tell() {
    this.#told = JSON.stringify(this.#notice);
    notify(this.#notice);
  }
}
