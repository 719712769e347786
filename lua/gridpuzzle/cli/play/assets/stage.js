// The players' page, kept on the chosen level under the latest rules that can play it.
import { openPack } from "../../../page/assets/pack.js";
import { askLive, levelName } from "./connection.js";
import { levelTitle } from "./list.js";

export class Stage {
  // The entry's id, the version and the server's name of the level that is on show.
  shown;
  error;
  // The move that was last tried, if it was refused.
  refused;
  #page;
  #wanted;
  #openings = 0;
  #hasMoved = false;
  // The versions of the rules that have opened a level, and those that have failed in a move.
  #opened = new Set();
  #failed = new Set();

  // `listener` has opened(index), moved() and settled().
  constructor(title, editor, listener) {
    Object.assign(this, { title, editor, listener });
  }

  get moves() {
    return this.#page.moves;
  }

  get isWon() {
    return this.#page?.isWon ?? false;
  }

  pause() {
    this.#wanted = this.shown = undefined;
    this.#page?.pause();
  }

  async update() {
    const { chosenId, project } = this.editor;
    const wanted = JSON.stringify([chosenId, this.#packUnder(project.version)]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.error = undefined;
    if (!(await this.#open(project.version))) await this.#fallBack();
    if (wanted === this.#wanted) this.listener.settled();
  }

  #packUnder(version) {
    const { rows, drafts } = this.editor;
    const levels = rows.map(({ id, level }, index) => {
      const key = `${drafts.name} ${id}`;
      return { id: levelName(version, level), name: levelTitle(level, index), key };
    });
    return { title: this.title, levels };
  }

  // With an index, the page makes all the moves that it has on record, so those that one version
  // refuses come back with the next. Returns false if the level could not be opened.
  async #open(version) {
    const { index, chosenId: id } = this.editor;
    const [pack, wanted] = [this.#packUnder(version), this.#wanted];
    this.#page ??= this.#openPage(pack);
    this.#openings++;
    const { error, superseded, refused } = await this.#page.update(pack, index);
    this.#openings--;
    if (superseded || wanted !== this.#wanted) return true;
    if (error) return false;
    this.shown = { id, version, name: pack.levels[index].id };
    this.#opened.add(version);
    // Keys that were pressed meanwhile have been obeyed by now.
    if (!this.#hasMoved) this.refused = refused?.move;
    this.listener.moved();
    return true;
  }

  async #fallBack() {
    const isGood = (version) => version < this.editor.project.version && !this.#failed.has(version);
    const version = [...this.#opened].findLast(isGood);
    if (version) await this.#open(version);
  }

  async #ask(request) {
    const answer = await askLive(request);
    if (answer.error && request.kind === "play") this.#failed.add(parseInt(request.game));
    return answer;
  }

  async #hearError(event) {
    event.preventDefault();
    this.error ??= event.detail.message;
    // Whoever is opening a level deals with its failure.
    if (this.#openings > 0) return;
    if (this.#failed.has(this.shown?.version)) await this.#fallBack();
    this.listener.settled();
  }

  #openPage(pack) {
    const page = openPack(pack, { ask: (request) => this.#ask(request) });
    page.addEventListener("error", (event) => this.#hearError(event));
    page.addEventListener("open", () => {
      this.#hasMoved = false;
      if (this.#wanted) this.listener.opened(page.index);
      else page.pause();
    });
    for (const type of ["move", "refusal"]) {
      page.addEventListener(type, ({ detail }) => {
        this.#hasMoved = true;
        this.refused = detail?.move;
        this.listener.moved();
      });
    }
    return page;
  }
}
