// One level on show, played or watched. It keeps the rules at work on what the player may ask next.
import { openBoard } from "./board.js";
import { byId } from "./dom.js";
import { onKey } from "./keys.js";
import { explainLevel } from "./legend.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";
import { actionsAlong, solutionTimeline } from "./solution.js";
import { holdInput } from "./turns.js";

export class Table {
  // A Play, a Replay, or nothing once it is left.
  activity;
  #isPondering = false;
  #awaitsSolution = false;

  // A level that is too large to play has no `attempt`, but a `level`.
  // `earlier` are the pack's entries before `entry`. `listener` is a Play's, with fail(error) too.
  constructor({ attempt, level, entry, earlier }, listener) {
    Object.assign(this, { attempt, entry, earlier, listener });
    this.#draw(attempt?.level ?? level);
  }

  get isPlayed() {
    return this.activity instanceof Play;
  }

  leave() {
    this.activity?.close();
    this.activity = undefined;
    this.#awaitsSolution = false;
    onKey(undefined);
  }

  play() {
    this.leave();
    this.#renew();
    const explore = (edge) => this.#wait(this.#explore(edge));
    this.activity = new Play(this.attempt, this.board, { ...this.listener, explore });
    this.ponder();
  }

  watch() {
    if (this.attempt) this.#wait(this.#fetchSolution());
    else this.#replay({ ...this.entry.outlook, done: true }, this.level.solution ?? []);
  }

  // Asks for one slice of work after another, for as long as there is something to learn.
  async ponder() {
    if (this.#isPondering || !this.#question) return;
    this.#isPondering = true;
    byId("hint").setAttribute("aria-busy", true);
    for (let question = this.#question; question; question = this.#question) {
      try {
        if (await this.attempt.graph.ponder(question.position, question.moves)) this.#hear();
      } catch (error) {
        if (this.activity) this.listener.fail(error);
      }
    }
    this.#isPondering = false;
    if (this.activity) byId("hint").setAttribute("aria-busy", false);
  }

  get #question() {
    if (!this.attempt || this.listener.playtest || document.hidden) return undefined;
    if (this.isPlayed) return this.attempt.question;
    const isOpen = this.#awaitsSolution && !this.attempt.graph.outlook(1).done;
    return isOpen ? { position: 1, moves: [] } : undefined;
  }

  #hear() {
    if (this.isPlayed) this.activity.hear();
    else if (this.#awaitsSolution) this.watch();
  }

  #draw(level) {
    this.level = level;
    this.board = openBoard(level);
    byId("goal").textContent = level.goal ?? "";
    explainLevel(level, this.earlier, this.entry);
  }

  #renew() {
    if (!this.attempt.isOutdated) return;
    this.attempt.renew();
    this.#draw(this.attempt.level);
  }

  async #wait(work) {
    try {
      await holdInput(work);
    } catch (error) {
      if (this.isPlayed) this.activity.cancel();
      if (this.activity) this.listener.fail(error);
      return;
    }
    this.ponder();
  }

  async #explore(edge) {
    const { attempt, activity } = this;
    await attempt.graph.reach(attempt.position, [edge.name]);
    if (this.activity !== activity) return;
    if (attempt.isOutdated) {
      this.play();
      activity.successor = this.activity;
    }
    this.activity.makeKnown(edge);
  }

  async #fetchSolution() {
    const { activity } = this;
    const { graph } = this.attempt;
    const outlook = graph.outlook(1);
    if (outlook.moves) await graph.reach(1, outlook.moves);
    if (this.activity !== activity) return;
    this.#renew();
    this.#replay(outlook, actionsAlong(graph, outlook.moves ?? []));
    this.#awaitsSolution = !outlook.moves;
    this.activity.run();
  }

  #replay(outlook, actions) {
    this.leave();
    this.activity = new Replay(solutionTimeline(this.level, this.board, outlook, actions));
  }
}
