// The list of levels: for each its picture, its verdict, and what the last save did to it.
import { byId, counted, html } from "../../../page/assets/dom.js";
import { drawSketch } from "./picture.js";
import { Sketch } from "./sketch.js";
import { changesOf, difficultyOf, intendedOf, verdictWords, toneOf } from "./verdicts.js";

const MOST_THUMBNAIL_CELLS = 2500;

export const levelTitle = (level, index) => level.name ?? `Level ${index + 1}`;

export class LevelList {
  // By id: the button, and all that it and its picture were last made from.
  #items = new Map();
  // A pack may have thousands of levels, so only those in sight are drawn.
  #onlooker = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) if (isIntersecting) this.#draw(target);
  });

  constructor(choose) {
    this.choose = choose;
    addEventListener("resize", () => this.#reveal());
  }

  // Each row has an id, a level, a verdict, the one `before`, and `isUnsaved`.
  show(rows, chosenId, palette) {
    const old = this.#items;
    this.#items = new Map(rows.map(({ id }) => [id, old.get(id) ?? this.#newItem(id)]));
    const list = byId("entries");
    for (const [id, { node }] of old) if (!this.#items.has(id)) node.remove();
    rows.forEach((row, index) => {
      const item = this.#items.get(row.id);
      if (list.children[index] !== item.node) list.insertBefore(item.node, list.children[index]);
      const facts = [row.level, row.verdict, row.before, index, palette];
      if (facts.every((fact, at) => fact === item.facts?.[at])) return;
      item.facts = facts;
      this.#describe(item, row, index);
      this.#portray(item, row, palette);
    });
    for (const [id, item] of this.#items) if (id !== chosenId) this.#mark(item, false);
    this.#mark(this.#items.get(chosenId), true);
    const isChanged = (row) => !row.isUnsaved && changesOf(row.before, row.verdict).length > 0;
    const changed = rows.filter(isChanged).length;
    const total = counted(rows.length, "level");
    byId("tally").textContent = changed ? `${changed} of ${total} changed` : total;
    byId("tally").classList.toggle("changed", changed > 0);
  }

  #newItem(id) {
    const thumbnail = html("span", { class: "thumbnail" });
    const words = html("span", { class: "words" });
    const button = html("button", {}, [thumbnail, words]);
    button.onclick = () => this.choose(id);
    return { node: html("li", {}, [button]), button, thumbnail, words };
  }

  #describe(item, { level, verdict, before, isUnsaved }, index) {
    const changes = changesOf(before, verdict);
    const tags = [...changes, intendedOf(verdict), isUnsaved && "not saved"].filter(Boolean);
    const outcome = verdictWords(verdict);
    const parts = [
      html("strong", { dir: "auto" }, [levelTitle(level, index)]),
      html("span", { class: `outcome ${toneOf(verdict)}` }, [outcome]),
      html("span", { class: "aside" }, [difficultyOf(verdict)]),
      ...tags.map((tag) => html("mark", {}, [tag])),
    ];
    // "Now unsolvable" says all, and leaves room for what was lost.
    if (changes.includes(`now ${outcome}`)) {
      parts.splice(1, 2);
      parts.push(html("span", { class: "aside" }, [`was ${verdictWords(before)}`]));
    }
    item.words.replaceChildren(...parts.flatMap((part) => [part, " "]));
  }

  // Tab stops at the chosen level alone.
  #mark({ button }, isChosen) {
    if (button.ariaCurrent === String(isChosen)) return;
    button.ariaCurrent = isChosen;
    button.tabIndex = isChosen ? 0 : -1;
    if (!isChosen) return;
    this.#reveal();
    if (byId("entries").contains(document.activeElement)) button.focus();
  }

  #reveal() {
    const chosen = byId("entries").querySelector("[aria-current=true]");
    chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #portray(item, { level, verdict }, palette) {
    const picture = { rows: verdict?.rows ?? level.rows, under: level.under };
    const drawn = JSON.stringify([picture, palette]);
    if (item.drawn === drawn) return;
    item.drawn = drawn;
    const isSmall = picture.rows.join("").length <= MOST_THUMBNAIL_CELLS;
    item.thumbnail.draw = () => (isSmall ? drawSketch(new Sketch(palette, picture)) : "");
    this.#onlooker.observe(item.thumbnail);
  }

  #draw(thumbnail) {
    this.#onlooker.unobserve(thumbnail);
    thumbnail.replaceChildren(thumbnail.draw());
  }
}
