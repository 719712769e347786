// Runs the designer's page: the players' page, with the list of levels, the painter and the
// explanation of moves round it.
import { byId, enable } from "../../../page/assets/dom.js";
import { focusBoard } from "../../../page/assets/notice.js";
import { followServer } from "./connection.js";
import { PackEditor } from "./editor.js";
import { Explanation } from "./explanation.js";
import { LevelList } from "./list.js";
import { Painter } from "./painter.js";
import { watchShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { showTrouble } from "./trouble.js";

const LAST_GOOD = "You have the last version that worked.";
const UNSAVED = "That is what you had not saved. Copy it into the pack.";
const CONFLICT = "This level has changed in the file. Saving will keep both versions.";

const studioData = JSON.parse(byId("data").textContent);

// Each part of studio.html says where in the players' page it goes.
function addStudioParts() {
  const parts = new DOMParser().parseFromString(studioData.markup, "text/html").body.children;
  for (const part of [...parts]) document.querySelector(part.dataset.before).before(part);
  byId("pack-name").textContent = studioData.title;
  byId("rules-name").textContent = `under ${studioData.rules}`;
}

function tellNews(text, tone = "") {
  byId("news-text").textContent = text;
  byId("news").className = tone;
}

class Studio {
  #editor = new PackEditor({ choose: (id) => this.#choose(id), tell: tellNews });
  #list = new LevelList((id) => this.#choose(id));
  #explanation = new Explanation();
  #stage = new Stage(studioData.title, this.#editor, {
    // The page opens levels by itself too, as when the player asks for the next.
    opened: (index) => this.step(index - this.#editor.index),
    moved: () => this.#explain(),
    settled: () => this.#settle(),
  });
  painter = new Painter((...change) => this.#paint(() => this.#editor.change(...change)));
  // "play", "paint", or "mend": the painter stands in for a level that cannot be played.
  #mode = "play";
  #serverError;
  #frame;

  constructor() {
    followServer((event) => this.#hear(event));
  }

  get isPainting() {
    return this.#mode !== "play";
  }

  step(by) {
    const { entries, index } = this.#editor;
    if (by && entries[index + by]) this.#choose(entries[index + by].id);
  }

  focus() {
    if (this.isPainting) byId("canvas").focus({ preventScroll: true });
    else focusBoard();
  }

  #hear(event) {
    const editor = this.#editor;
    this.#serverError = event.kind === "lost" ? event.error : undefined;
    if (event.kind === "project") {
      if (!editor.project) this.#wire();
      editor.take(event, Number(location.hash.slice(1) || 1) - 1 || 0);
      this.#choose(editor.chosenId);
    } else if (editor.project) {
      if (event.kind === "verdict") editor.takeVerdict(event);
      // A large pack's verdicts come faster than they can be seen.
      cancelAnimationFrame(this.#frame);
      this.#frame = requestAnimationFrame(() => this.#showStanding());
    }
  }

  #choose(id) {
    if (id !== this.#editor.chosenId) tellNews("");
    this.#editor.chosenId = id;
    this.#setMode(this.#mode === "paint" ? "paint" : "play");
  }

  #setMode(mode) {
    const editor = this.#editor;
    const wasPainting = this.isPainting;
    this.#mode = mode;
    document.body.classList.toggle("painting", this.isPainting);
    byId("to-play").ariaPressed = !this.isPainting;
    byId("to-paint").ariaPressed = this.isPainting;
    editor.submit(this.isPainting);
    if (this.isPainting) this.#showPainter();
    else this.#stage.update();
    if (editor.isInConflict) tellNews(CONFLICT, "bad");
    this.#showStanding();
    if (this.isPainting !== wasPainting && !document.activeElement.closest("#entries"))
      this.focus();
  }

  #showPainter() {
    const { draft, isUnsaved, level, project } = this.#editor;
    const [canUndo, canRedo] = [draft?.past, draft?.future].map((way) => way?.length > 0);
    this.#stage.pause();
    this.painter.show(project.palette, level, { canUndo, canRedo, isUnsaved });
  }

  #settle() {
    const { error, shown } = this.#stage;
    const isStuck = error && shown?.id !== this.#editor.chosenId;
    if (isStuck && !this.isPainting) this.#setMode("mend");
    else this.#showStanding();
  }

  #showStanding() {
    const editor = this.#editor;
    const { palette, sources, error, version } = editor.project;
    this.#list.show(editor.rows, editor.chosenId, palette);
    byId("restore").hidden = !editor.canRestore;
    if (this.isPainting) this.painter.judge(editor.verdict);
    if (this.#serverError) {
      const rescued = editor.drafts.unsavedText;
      return showTrouble(this.#serverError, { sources, rescued, aside: rescued && UNSAVED });
    }
    // The painter tells of an invalid picture by itself, and must not shift under the pointer.
    const isTold = this.#mode === "mend" ? editor.verdict?.status !== "error" : this.isPainting;
    const isOld = error || (!this.isPainting && this.#stage.shown?.version < version);
    const aside = isOld ? LAST_GOOD : "";
    showTrouble(error ?? (isTold ? undefined : this.#stage.error), { sources, aside });
  }

  #paint(change) {
    change();
    tellNews("");
    this.#setMode("paint");
  }

  #rename() {
    this.#setMode("paint");
    byId("level-title").focus();
    byId("level-title").select();
  }

  #keepSolution() {
    if (!this.#stage.isWon) return tellNews("Win the level first, in the way that you intend.");
    const solution = this.#stage.moves.join(" ");
    this.#editor.change({ properties: { ...this.#editor.level.properties, solution } });
    this.#editor.save();
  }

  // The move that was just refused, or else the last that was made.
  #explain() {
    const { refused } = this.#stage;
    enable(byId("keep"), this.#stage.isWon);
    const isOpen = document.body.classList.contains("explaining");
    byId("explain").classList.toggle("primary", refused !== undefined && !isOpen);
    if (!isOpen || !this.#stage.shown) return;
    const { moves, shown } = this.#stage;
    const { level, project } = this.#editor;
    const context = { name: shown.name, level, palette: project.palette };
    if (refused !== undefined) this.#explanation.show(context, moves, refused);
    else this.#explanation.show(context, moves.slice(0, -1), moves.at(-1), moves);
  }

  #toggleExplanation() {
    byId("explain").ariaPressed = document.body.classList.toggle("explaining");
    this.#explain();
  }

  #wire() {
    const editor = this.#editor;
    const travel = (from, to) => this.#paint(() => editor.drafts.travel(editor.chosenId, from, to));
    const actions = {
      "to-play": () => this.#setMode("play"),
      "to-paint": () => this.#setMode("paint"),
      explain: () => this.#toggleExplanation(),
      keep: () => this.#keepSolution(),
      "add-level": async () => (await editor.add()) && this.#setMode("paint"),
      "copy-level": () => editor.copy(),
      "rename-level": () => this.#rename(),
      "raise-level": () => editor.move(-1),
      "lower-level": () => editor.move(1),
      "delete-level": () => editor.remove(),
      restore: () => editor.restore(),
      "paint-undo": () => travel("past", "future"),
      "paint-redo": () => travel("future", "past"),
      revert: () => editor.isUnsaved && this.#paint(() => editor.revert()),
      save: () => byId("level-lines").reportValidity() && editor.save(),
    };
    for (const [id, act] of Object.entries(actions)) byId(id).onclick = act;
    watchShortcuts(this);
  }
}

addStudioParts();
new Studio();
