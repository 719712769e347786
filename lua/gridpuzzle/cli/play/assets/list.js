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
  }

  // Each row has an id, a level, a verdict, the one `before`, and `isUnsaved`.
  show(rows, chosenId, palette) {
    const paletteText = JSON.stringify(palette);
    const old = this.#items;
    this.#items = new Map(rows.map(({ id }) => [id, old.get(id) ?? this.#newItem(id)]));
    const list = byId("entries");
    for (const [id, { node }] of old) if (!this.#items.has(id)) node.remove();
    rows.forEach((row, index) => {
      const item = this.#items.get(row.id);
      if (list.children[index] !== item.node) list.insertBefore(item.node, list.children[index]);
      this.#describe(item, row, index);
      this.#mark(item, row.id === chosenId);
      const { rows: picture, under } = row.level;
      const level = { rows: row.verdict?.rows ?? picture, under };
      const drawn = JSON.stringify(level) + paletteText;
      if (item.drawn === drawn) return;
      item.drawn = drawn;
      item.thumbnail.sketch = () => new Sketch(palette, level);
      this.#onlooker.observe(item.thumbnail);
    });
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
    const facts = [level, verdict, before, index];
    if (facts.every((fact, at) => fact === item.facts?.[at])) return;
    item.facts = facts;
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
    button.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (byId("entries").contains(document.activeElement)) button.focus();
  }

  #draw(thumbnail) {
    this.#onlooker.unobserve(thumbnail);
    const sketch = thumbnail.sketch();
    const isSmall = sketch.rows * sketch.cols <= MOST_THUMBNAIL_CELLS;
    thumbnail.replaceChildren(isSmall ? drawSketch(sketch) : `${sketch.rows}×${sketch.cols}`);
  }
}
