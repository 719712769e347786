// The page of a pack: which level is open, and how the player has fared on each.
import { Attempt } from "./attempt.js";
import { sentence } from "./describe.js";
import { byId, counted, enable, html } from "./dom.js";
import { MappedGraph } from "./graph.js";
import { readLevel } from "./level.js";
import { Gone, LiveGraph } from "./live.js";
import { focusBoard, notify, remark } from "./notice.js";
import { LevelRecord, fingerprint, keysOf } from "./record.js";
import { showResults, winsOf } from "./results.js";
import { Table } from "./table.js";
import { holdInput } from "./turns.js";
import { reviseRecords } from "./wins.js";

const nameOf = (entry) => entry.name.replace(/^level(?= \d+$)/, "Level");

// A level is played by the live game if it has an `id`, and else by its `graph`, if it has one.
const isPlayable = (entry) => entry.id !== undefined || entry.graph !== undefined;

function refusalNotice({ number, move, reason }) {
  const kept = number > 1 ? ` The ${counted(number - 1, "move")} before it still stand.` : "";
  const headline = `Move ${number}, ${move}, is no longer legal`;
  return { tone: "refused", headline, detail: sentence(reason ?? "it is not offered") + kept };
}

// It sends the events "open", "move", "refusal" and "error".
class PackPage extends EventTarget {
  index = 0;
  #host;
  #shippedRules;
  #pack;
  #recordsByKey = new Map();
  #records = [];
  #table;
  #openings = 0;

  constructor(pack, host) {
    super();
    this.#host = host;
    this.#shippedRules = fingerprint(JSON.stringify(pack.rules ?? null));
    this.#wire();
    this.#take(pack);
    holdInput(this.#begin());
  }

  get moves() {
    return this.#table?.attempt?.moves ?? [];
  }

  get isWon() {
    return this.#table?.attempt?.isWon ?? false;
  }

  get level() {
    return this.#table?.level;
  }

  get board() {
    return this.#table?.board;
  }

  async open(index) {
    if (this.#pack.levels[index]) return this.update(this.#pack, index);
  }

  // Swaps the pack under the player. Without an index, the open level and its moves are kept.
  async update(pack, index) {
    const { key } = this.#pack.levels[this.index] ?? {};
    const same = index === undefined ? pack.levels.findIndex((entry) => entry.key === key) : -1;
    const carried = same < 0 ? undefined : this.#table?.attempt?.history;
    index ??= same < 0 ? Math.min(this.index, pack.levels.length - 1) : same;
    const opening = ++this.#openings;
    const isLatest = () => opening === this.#openings;
    try {
      return await holdInput(this.#open(pack, index, carried, isLatest));
    } catch (error) {
      if (isLatest()) this.#fail(error);
      return { error: error.message };
    }
  }

  pause() {
    this.#table?.leave();
    this.#setClock();
  }

  resume() {
    if (this.#table?.attempt) this.#table.play();
    else this.#table?.watch();
    this.#setClock();
  }

  async #begin() {
    const levels = this.#pack.levels.flatMap((entry, index) => {
      if (!isPlayable(entry)) return [];
      const open = () => this.#graphOf(entry, true);
      return { record: this.#records[index], rules: this.#rulesOf(entry), open };
    });
    notify({ headline: "Loading…" });
    // Whatever fails here will be told when its level is opened.
    await reviseRecords(levels).catch(() => {});
    if (this.#openings === 0) await this.#openLinked();
  }

  async #graphOf(entry, brief) {
    if (entry.graph !== undefined) return new MappedGraph(entry);
    return LiveGraph.open(this.#host, entry, brief);
  }

  async #open(pack, index, carried, isLatest) {
    const entry = pack.levels[index];
    const record = this.#recordAt(keysOf(pack)[index]);
    const attempt = isPlayable(entry) ? new Attempt(await this.#graphOf(entry)) : undefined;
    const stored = record.resume();
    const refused = await attempt?.resume(carried ?? stored);
    if (!isLatest()) return { superseded: true };
    this.pause();
    this.#take(pack);
    this.index = index;
    this.#show(entry, attempt);
    if (refused) this.#table.activity.tell(refusalNotice(refused));
    this.#send("open");
    return { kept: attempt?.moveCount ?? 0, refused };
  }

  #recordAt(key) {
    if (!this.#recordsByKey.has(key)) this.#recordsByKey.set(key, new LevelRecord(key));
    return this.#recordsByKey.get(key);
  }

  #take(pack) {
    if (pack === this.#pack) return;
    this.#records = keysOf(pack).map((key) => this.#recordAt(key));
    this.#pack = pack;
    byId("title").textContent = pack.title;
    byId("levels").hidden = pack.levels.length === 1;
    byId("level").replaceChildren(...pack.levels.map(() => html("option")));
    byId("hint").hidden = byId("watch-mode").hidden = pack.playtest;
    byId(pack.playtest ? "open-log" : "open-results").hidden = false;
  }

  #show(entry, attempt) {
    const { index } = this;
    const { levels } = this.#pack;
    const level = attempt ? undefined : readLevel(entry);
    const earlier = levels.slice(0, index).filter(({ looks }) => looks);
    const rules = this.#rulesOf(entry);
    this.#table = new Table({ attempt, level, entry, earlier }, this.#listener(attempt, rules));
    if (attempt?.isWon) this.#records[index].change((record) => record.takeWin(attempt.win, rules));
    byId("level").selectedIndex = index;
    this.#showProgress();
    enable(byId("previous-level"), index > 0);
    enable(byId("next-level"), index + 1 < levels.length);
    byId("name").textContent = nameOf(entry);
    byId("board").setAttribute("aria-label", `Board of ${entry.name}`);
    byId("hint").setAttribute("aria-busy", false);
    byId("play-mode").hidden = !attempt;
    const alone = level?.solution ? ", so it has its replay alone" : "";
    remark(attempt ? "" : `This level is too large to play here${alone}.`);
    this.resume();
    if (levels.length > 1 && location.hash !== `#${index + 1}`) rememberLevel(index);
  }

  #rulesOf(entry) {
    return entry.graph === undefined ? this.#shippedRules : fingerprint(entry.graph);
  }

  #listener(attempt, rules) {
    const note = (event, counts) => this.#records[this.index].note(event, attempt, rules, counts);
    return {
      playtest: this.#pack.playtest,
      note: (event, counts) => {
        note(event, counts);
        this.#setClock();
        this.#showProgress();
        this.#table.ponder();
        this.#send("move");
      },
      refuse: (move, reason) => {
        note(`(refused ${move})`);
        this.#send("refusal", { move, reason });
      },
      afterWin: () => this.#afterWin(),
      fail: (error) => (error instanceof Gone ? this.update(this.#pack) : this.#fail(error)),
    };
  }

  // Returns false if a listener has prevented the default.
  #send(type, detail) {
    return this.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));
  }

  #fail({ message }) {
    if (!this.#send("error", { message })) return;
    notify({ tone: "dead", headline: "Something went wrong", detail: message });
  }

  // What the winner is told, and where to go next.
  #afterWin() {
    const next = this.#nextToWin(this.index + 1);
    if (next !== undefined && next !== this.index) {
      return { offer: { label: "Next level", take: () => this.open(next) } };
    }
    const news = this.#records.length > 1 ? `${winsOf(this.#records)}.` : "";
    const label = this.#pack.playtest ? "Play log" : "Results";
    return { news, offer: { label, take: () => this.#openResults() } };
  }

  // The first level from this one on, round the pack, that is still to be won.
  #nextToWin(from) {
    const { levels } = this.#pack;
    const order = levels.map((_, offset) => (from + offset) % levels.length);
    return order.find((index) => isPlayable(levels[index]) && !this.#records[index].isWon);
  }

  #labelOf(index) {
    return `${index + 1}. ${nameOf(this.#pack.levels[index])}`;
  }

  #showProgress() {
    const records = this.#records;
    const tickOf = (index) => (records[index].isWon ? "✓ " : "");
    byId("place").textContent = `${tickOf(this.index)}${this.index + 1} of ${records.length}`;
    byId("progress").textContent = records.length > 1 ? winsOf(records) : "";
    for (const option of byId("level").options) {
      option.textContent = tickOf(option.index) + this.#labelOf(option.index);
    }
  }

  // A level's time is that in which it is on show and being played.
  #setClock(isSeen = !document.hidden && !byId("results").open) {
    this.#records[this.index]?.setClock(isSeen && this.#table?.isPlayed && !this.isWon);
  }

  #openResults() {
    const entries = this.#pack.levels.map(({ outlook }, index) => {
      return { label: this.#labelOf(index), outlook, open: () => this.open(index) };
    });
    this.#setClock(false);
    showResults(this.#pack, entries, this.#records);
  }

  #openLinked() {
    const index = location.hash.slice(1) - 1;
    return this.open(this.#pack.levels[index] ? index : (this.#nextToWin(0) ?? 0));
  }

  #forgetAll() {
    if (!confirm("Forget every win and attempt in this pack?")) return;
    this.pause();
    for (const record of this.#records) record.forget();
    byId("results").close();
    this.open(0);
  }

  // Another window has won a level, perhaps. Its attempt is its own.
  #takeUpChange({ key }) {
    this.#recordsByKey.get(key)?.load();
    this.#showProgress();
  }

  #wire() {
    byId("key-title").textContent = "How to play";
    byId("previous-level").onclick = () => this.open(this.index - 1);
    byId("next-level").onclick = () => this.open(this.index + 1);
    byId("play-mode").onclick = () => {
      this.resume();
      focusBoard();
    };
    byId("watch-mode").onclick = () => {
      this.#setClock(false);
      this.#table?.watch();
      focusBoard();
    };
    byId("open-log").onclick = byId("open-results").onclick = () => this.#openResults();
    byId("forget").onclick = () => this.#forgetAll();
    byId("close-results").onclick = () => byId("results").close();
    byId("results").onclose = () => this.#setClock();

    // After a choice by pointer, the arrow keys should move pieces and not change the level again.
    let isPointing = false;
    byId("level").addEventListener("pointerdown", () => (isPointing = true));
    byId("level").addEventListener("keydown", () => (isPointing = false));
    byId("level").onchange = () => {
      this.open(byId("level").selectedIndex);
      if (isPointing) focusBoard();
    };

    addEventListener("hashchange", () => this.#openLinked());
    addEventListener("storage", (event) => this.#takeUpChange(event));
    addEventListener("pagehide", () => this.#setClock(false));
    document.addEventListener("visibilitychange", () => {
      this.#setClock();
      this.#table?.ponder();
    });
  }
}

function rememberLevel(index) {
  try {
    history.replaceState(null, "", `#${index + 1}`);
  } catch {
    // A preview of an attachment may have no address to change.
  }
}

// `host.ask(request)` gives a promise of the live game's answer.
export const openPack = (pack, host) => new PackPage(pack, host);
