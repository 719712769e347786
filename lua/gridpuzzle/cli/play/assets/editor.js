// The pack as the designer has it: the server's levels, their drafts, and the changes that go back.
import { post } from "./connection.js";
import { Drafts, isSameLevel, plainLevel } from "./drafts.js";
import { levelTitle } from "./list.js";
import { Sketch } from "./sketch.js";

export class PackEditor {
  drafts = new Drafts();
  // As the server last told of it.
  project;
  entries = [];
  chosenId;
  // The verdicts on drafts under the latest rules, by their levels.
  #judged;
  #deleted = [];
  #isBusy = false;

  // `listener` has choose(id), which also shows any change, and tell(text, tone).
  constructor(listener) {
    this.listener = listener;
  }

  get index() {
    return this.entries.findIndex(({ id }) => id === this.chosenId);
  }

  get entry() {
    return this.entries[this.index];
  }

  get draft() {
    return this.drafts.get(this.chosenId);
  }

  get isUnsaved() {
    return this.drafts.isUnsaved(this.chosenId);
  }

  // The chosen level's picture, as the rules read it.
  get level() {
    if (this.draft) return this.draft.level;
    const { level, verdict } = this.entry;
    return { ...level, rows: verdict?.rows ?? level.rows };
  }

  // That on the chosen level. A draft has none of the faults of a level that could not be read.
  get verdict() {
    return !this.draft && this.entry.level.message
      ? this.entry.verdict
      : this.#verdictOn(this.level);
  }

  // Each entry with its draft in place of its level, where it has one.
  get rows() {
    return this.entries.map((entry) => {
      if (!this.drafts.isUnsaved(entry.id)) return entry;
      const level = plainLevel(this.drafts.get(entry.id).level);
      const verdict = this.#verdictOn(level);
      return { id: entry.id, level, verdict, before: entry.verdict, isUnsaved: true };
    });
  }

  take(project, firstIndex) {
    const index = this.project ? this.index : firstIndex;
    if (project.version !== this.project?.version) this.#judged = new Map();
    this.project = project;
    this.entries = [...project.entries, ...this.drafts.reconcile(project.entries)];
    if (this.index < 0) this.chosenId = (this.entries[index] ?? this.entries.at(-1)).id;
  }

  takeVerdict({ ids = [], name, verdict }) {
    for (const entry of this.entries) if (ids.includes(entry.id)) entry.verdict = verdict;
    if (name) this.#judged.set(name, verdict);
  }

  #verdictOn(level) {
    return this.#judged.get(JSON.stringify(plainLevel(level)));
  }

  // Has the server judge the drafts before the pack, and first of all the level that is painted.
  submit(isPainting) {
    const unsaved = this.rows.filter((row) => row.isUnsaved).map(({ level }) => level);
    const levels = isPainting ? [plainLevel(this.level), ...unsaved] : unsaved;
    post(
      "drafts",
      levels.map((level) => ({ level, name: JSON.stringify(level) })),
    );
  }

  // Whether the file has another level now than the one that the draft began from.
  get isInConflict() {
    return this.isUnsaved && (this.entry.isLost || !isSameLevel(this.draft.base, this.entry.level));
  }

  change(fields, continues) {
    this.drafts.change(this.entry, { rows: this.level.rows, ...fields }, continues);
  }

  // Goes back to what the file has, in a way that can be undone.
  revert() {
    const { level } = this.entry;
    this.change({ name: undefined, ...level });
    this.drafts.rebase(this.chosenId, level);
  }

  async save() {
    if (!this.isUnsaved) return;
    const { chosenId: id, draft } = this;
    const level = plainLevel(draft.level);
    const answer = await this.#send({ action: "replace", old: draft.base, new: level });
    if (!answer) return;
    if (answer.is_copy) this.drafts.drop(id);
    else this.drafts.rebase(id, level);
    const both = "That level had changed in the file, so yours was added beside it.";
    this.#finish(answer, answer.is_copy ? both : "Saved.");
  }

  async add() {
    const sketch = new Sketch(this.project.palette, this.level);
    sketch.clear();
    const properties = { ...this.level.properties, solution: undefined };
    return this.#insert({ ...sketch.picture, properties }, "New level", "Added a level.");
  }

  copy() {
    return this.#insert(this.level, `${levelTitle(this.level, this.index)} (copy)`, "Copied.");
  }

  async move(by) {
    const answer = await this.#send({ action: "move", old: this.entry.level, by });
    if (answer) this.#finish(answer, `Moved to place ${answer.at}.`);
  }

  get canRestore() {
    return this.#deleted.length > 0;
  }

  async remove() {
    const { index, entry, level, isUnsaved } = this;
    const answer = entry.isLost ? {} : await this.#send({ action: "delete", old: entry.level });
    if (!answer) return;
    this.#deleted.push({ index, level: entry.level, painted: isUnsaved && level });
    this.drafts.drop(entry.id);
    this.#finish(answer, `Deleted ${levelTitle(level, index)}.`);
  }

  // Brings back the level that was last deleted, and its draft.
  async restore() {
    const { index, level, painted } = this.#deleted.at(-1);
    const answer = await this.#send({ action: "insert", at: index, new: plainLevel(level) });
    if (!answer) return;
    this.#deleted.pop();
    this.#finish(answer, "It is back.");
    if (painted) this.change(painted);
    this.listener.choose(this.chosenId);
  }

  async #insert(level, stem, news) {
    const names = new Set(this.entries.map((entry) => entry.level.name));
    let name = stem;
    for (let count = 2; names.has(name); count++) name = `${stem} ${count}`;
    const answer = await this.#send({ action: "insert", new: plainLevel({ ...level, name }) });
    if (answer) this.#finish(answer, news);
    return answer;
  }

  async #send(change) {
    if (this.#isBusy) return undefined;
    this.#isBusy = true;
    const answer = await post("save", { at: this.index + 1, ...change });
    this.#isBusy = false;
    if (!answer.error) return answer;
    this.listener.tell(answer.error, "bad");
    return undefined;
  }

  // The answer may come before the server's news of the pack, so it has the pack too.
  #finish({ project = this.project, at }, news) {
    this.take(project.revision > this.project.revision ? project : this.project);
    this.listener.choose(this.entries[at - 1]?.id ?? this.chosenId);
    this.listener.tell(news);
  }
}
