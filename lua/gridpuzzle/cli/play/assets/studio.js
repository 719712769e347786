// Runs the designer's page: the players' page, with the list of levels, the painter and the
// explanation of moves round it.
import { byId, enable } from "../../../page/assets/dom.js";
import { focusBoard } from "../../../page/assets/notice.js";
import { openPack } from "../../../page/assets/pack.js";
import { followServer, levelName, liveHost } from "./connection.js";
import { PackEditor } from "./editor.js";
import { Explanation } from "./explanation.js";
import { LevelList, levelTitle } from "./list.js";
import { Painter } from "./painter.js";
import { showTrouble } from "./trouble.js";

const LAST_GOOD = "You are playing the last version that worked.";
const CONFLICT = "This level has changed in the file. Saving will keep both versions.";

const studioData = JSON.parse(byId("data").textContent);

// Each part of studio.html says where in the players' page it goes.
function addStudioParts() {
  const parts = new DOMParser().parseFromString(studioData.markup, "text/html").body.children;
  for (const part of [...parts]) document.querySelector(part.dataset.before).before(part);
  byId("pack-name").textContent = studioData.title;
  byId("rules-name").textContent = `under ${studioData.rules}`;
}

class Studio {
  #editor = new PackEditor({
    choose: (id) => this.#choose(id),
    tell: (...news) => this.#tell(...news),
  });
  #list = new LevelList((id) => this.#choose(id));
  #painter = new Painter((fields, continues) =>
    this.#paint(() => this.#editor.change(fields, continues)),
  );
  #explanation = new Explanation();
  #page;
  // What the page was last asked to show, and what it does show: an entry's id, and a version.
  #wanted;
  #shown;
  #refused;
  #playError;
  #serverError;
  #isPainting = false;

  constructor() {
    this.#wire();
    followServer((event) => this.#hear(event));
  }

  #hear(event) {
    this.#serverError = event.kind === "lost" ? event.error : undefined;
    if (event.kind === "project") {
      this.#editor.take(event, Math.max(0, location.hash.slice(1) - 1) || 0);
      this.#refresh();
    } else if (this.#editor.project) {
      if (event.kind === "verdict") this.#editor.takeVerdict(event);
      this.#showStanding();
    }
  }

  #choose(id) {
    if (id !== this.#editor.chosenId) this.#tell("");
    this.#editor.chosenId = id;
    this.#refresh();
  }

  #step(by) {
    const { entries, index } = this.#editor;
    if (entries[index + by]) this.#choose(entries[index + by].id);
  }

  #tell(text, offer, tone = "") {
    byId("news-text").textContent = text;
    byId("news").className = tone;
    byId("news-offer").hidden = !offer;
    byId("news-offer").textContent = offer?.label ?? "";
    byId("news-offer").onclick = offer?.take;
  }

  #refresh() {
    const editor = this.#editor;
    editor.submit(this.#isPainting || editor.isUnsaved ? editor.level : undefined);
    if (this.#isPainting) {
      const { draft, isUnsaved } = editor;
      const [canUndo, canRedo] = [draft?.past, draft?.future].map((way) => way?.length > 0);
      this.#painter.show(editor.project.palette, editor.level, { canUndo, canRedo, isUnsaved });
    } else {
      this.#play();
    }
    if (editor.isInConflict) this.#tell(CONFLICT, undefined, "bad");
    this.#showStanding();
  }

  #showStanding() {
    const editor = this.#editor;
    const { palette, sources, error, version } = editor.project;
    this.#list.show(editor.rows, editor.chosenId, palette);
    if (this.#isPainting) this.#painter.judge(editor.verdictOn(editor.level));
    const playError = this.#isPainting ? undefined : this.#playError;
    const isOld = error || this.#shown?.version < version;
    const aside = isOld && !this.#serverError && !this.#isPainting ? LAST_GOOD : "";
    showTrouble(this.#serverError ?? error ?? playError, sources, aside);
    enable(byId("keep"), this.#page?.isWon ?? false);
  }

  #packUnder(version) {
    const { rows, drafts } = this.#editor;
    const levels = rows.map(({ id, level }, index) => {
      return {
        id: levelName(version, level),
        name: levelTitle(level, index),
        key: `${drafts.name} ${id}`,
      };
    });
    return { title: studioData.title, levels };
  }

  // Opens the chosen level under the latest rules, or failing that under those that last worked.
  // With an index, the page makes all the moves that it has on record, so those that one version
  // refuses come back with the next.
  async #play() {
    const { index, chosenId: id, project } = this.#editor;
    const wanted = JSON.stringify([id, this.#packUnder(project.version)]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#playError = undefined;
    for (const version of new Set([project.version, this.#shown?.version ?? project.version])) {
      const pack = this.#packUnder(version);
      this.#page ??= this.#openPage(pack);
      const { error, superseded } = await this.#page.update(pack, index);
      if (superseded || wanted !== this.#wanted) return;
      if (!error) {
        this.#shown = { id, version, name: pack.levels[index].id };
        this.#explain();
        break;
      }
    }
    // A level that cannot be played can still be mended.
    if (this.#shown?.id !== id) this.#setPainting(true);
    this.#showStanding();
  }

  #openPage(pack) {
    const page = openPack(pack, liveHost);
    page.addEventListener("error", (event) => {
      event.preventDefault();
      this.#playError ??= event.detail.message;
      this.#showStanding();
    });
    page.addEventListener("open", () => {
      if (this.#isPainting) page.pause();
      // The page opens levels by itself too, as when the player asks for the next.
      else if (page.index !== this.#editor.index) this.#step(page.index - this.#editor.index);
    });
    page.addEventListener("move", () => {
      enable(byId("keep"), page.isWon);
      this.#explain();
    });
    page.addEventListener("refusal", ({ detail }) => this.#explain(detail.move));
    return page;
  }

  #setPainting(isPainting) {
    this.#isPainting = isPainting;
    this.#wanted = undefined;
    document.body.classList.toggle("painting", isPainting);
    byId("to-play").ariaPressed = !isPainting;
    byId("to-paint").ariaPressed = isPainting;
    if (isPainting) this.#page?.pause();
    this.#refresh();
    this.#focus();
  }

  #focus() {
    if (this.#isPainting) byId("canvas").focus({ preventScroll: true });
    else focusBoard();
  }

  #paint(change) {
    change();
    this.#tell("");
    this.#refresh();
  }

  #rename() {
    this.#setPainting(true);
    byId("level-title").select();
    byId("level-title").focus();
  }

  #keepSolution() {
    if (!this.#page?.isWon) return this.#tell("Win the level first, in the way that you intend.");
    const solution = this.#page.moves.join(" ");
    this.#editor.change({ properties: { ...this.#editor.level.properties, solution } });
    this.#editor.save();
  }

  // The move that was just refused, or else the last that was made.
  #explain(refused) {
    this.#refused = refused;
    byId("explain").classList.toggle("primary", refused !== undefined);
    if (!document.body.classList.contains("explaining") || !this.#shown) return;
    const { moves } = this.#page;
    const { level, project } = this.#editor;
    const context = { name: this.#shown.name, level, palette: project.palette };
    if (refused !== undefined) this.#explanation.show(context, moves, refused);
    else this.#explanation.show(context, moves.slice(0, -1), moves.at(-1), moves);
  }

  #toggleExplanation() {
    byId("explain").ariaPressed = document.body.classList.toggle("explaining");
    this.#explain(this.#refused);
  }

  #wire() {
    const editor = this.#editor;
    const travel = (from, to) => this.#paint(() => editor.drafts.travel(editor.chosenId, from, to));
    const actions = {
      "to-play": () => this.#setPainting(false),
      "to-paint": () => this.#setPainting(true),
      explain: () => this.#toggleExplanation(),
      keep: () => this.#keepSolution(),
      "add-level": async () => (await editor.add()) && this.#setPainting(true),
      "copy-level": () => editor.copy(),
      "rename-level": () => this.#rename(),
      "raise-level": () => editor.move(-1),
      "lower-level": () => editor.move(1),
      "delete-level": () => editor.remove(),
      "paint-undo": () => travel("past", "future"),
      "paint-redo": () => travel("future", "past"),
      revert: () => editor.isUnsaved && this.#paint(() => editor.revert()),
      save: () => byId("level-lines").reportValidity() && editor.save(),
    };
    for (const [id, act] of Object.entries(actions)) byId(id).onclick = act;
    // These come before the players' page gets the event.
    addEventListener("keydown", (event) => this.#takeKey(event), true);
    addEventListener("click", ({ detail, target }) => {
      if (target.closest("#rename-level, #save")) return;
      if (detail > 0 && target.closest("button")) this.#focus();
    });
  }

  #takeKey(event) {
    const isTyping = event.target.matches("input:not([type]), textarea");
    const isUsed = this.#editor.project && !byId("results").open && this.#useKey(event, isTyping);
    if (isUsed) event.preventDefault();
    const isOpening = event.target.matches("summary") && [" ", "Enter"].includes(event.key);
    if (isUsed || isTyping || isOpening) event.stopPropagation();
  }

  #useKey(event, isTyping) {
    const { key, target } = event;
    const press = (id) => {
      if (id) byId(id).click();
      return Boolean(id);
    };
    // AltGr comes as both Ctrl and Alt, and types a character.
    if ((event.ctrlKey && !event.altKey) || event.metaKey) {
      const letter = key.toLowerCase();
      if (letter === "s") return press("save");
      const travel = { z: event.shiftKey ? "paint-redo" : "paint-undo", y: "paint-redo" }[letter];
      return this.#isPainting && !isTyping && press(travel);
    }
    if (isTyping) {
      const isDone = key === "Enter" && target.id === "level-title";
      if (isDone) press("save");
      if (isDone || key === "Escape") this.#focus();
      return isDone;
    }
    const by = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (target.closest("#entries") && by) {
      if (event.altKey) this.#editor.move(by);
      else this.#step(by);
      return true;
    }
    if (key === "F2") return press("rename-level");
    if (target.matches("button") && [" ", "Enter"].includes(key)) return false;
    if (this.#isPainting) return key === "Escape" ? press("to-play") : this.#painter.useKey(event);
    const step = { "[": -1, "]": 1 }[key];
    if (step) this.#step(step);
    return (
      step || press({ p: "to-paint", "?": "explain", k: "keep", n: "add-level" }[key.toLowerCase()])
    );
  }
}

addStudioParts();
new Studio();
