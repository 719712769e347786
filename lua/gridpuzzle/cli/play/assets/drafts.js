// The changes to levels that are not saved yet. They outlast a reload of the page.
const DRAFTS_KEY = `gridpuzzle drafts ${location.pathname}`;

// As a pack will hold it: without blank rows round it, or spaces at the sides.
function trimmed({ rows, under }) {
  const top = rows.findIndex((row) => row.trim());
  const kept = rows.slice(top, rows.findLastIndex((row) => row.trim()) + 1);
  const left = Math.min(...kept.filter((row) => row.trim()).map((row) => row.search(/\S/)));
  return {
    rows: kept.map((row) => row.slice(left).trimEnd()),
    under: under.map(([row, col, char]) => [row - top, col - left, char]),
  };
}

// Without its place in the file.
export function plainLevel(level) {
  const { name, comments, properties } = level;
  return { name, comments, properties: { ...properties }, ...trimmed(level) };
}

export function isSameLevel(first, second) {
  const [a, b] = [first, second].map(plainLevel).map(({ name, rows, under, properties }) => {
    return JSON.stringify([name, rows, under.sort(), Object.entries(properties).sort()]);
  });
  return a === b;
}

// For the designer to copy, when it can no longer be saved.
function levelText(level) {
  const { name = "", rows, under, properties } = plainLevel(level);
  const entries = [
    ...under.map((entry) => ["under", entry.join(" ")]),
    ...Object.entries(properties),
  ];
  return [`; ${name}`, ...rows, ...entries.map((entry) => entry.join(": "))].join("\n");
}

export class Drafts {
  // By the id of an entry: the level that it began from, what it is now, and the ways back and on.
  #drafts = new Map();
  #name = crypto.randomUUID();

  constructor() {
    try {
      const { name, drafts } = JSON.parse(sessionStorage.getItem(DRAFTS_KEY));
      this.#name = name;
      for (const [id, draft] of drafts) this.#drafts.set(id, { ...draft, past: [], future: [] });
    } catch {
      this.#store();
    }
    addEventListener("beforeunload", (event) => this.#unsaved.length && event.preventDefault());
  }

  // Tells this tab from others, even after a reload.
  get name() {
    return this.#name;
  }

  get unsavedText() {
    return this.#unsaved.map(([, { level }]) => levelText(level)).join("\n\n");
  }

  get(id) {
    return this.#drafts.get(id);
  }

  isUnsaved(id) {
    const draft = this.get(id);
    return Boolean(draft) && !isSameLevel(draft.level, draft.base);
  }

  // A change that `continues` the last is undone with it.
  change(entry, fields, continues = false) {
    const draft = this.get(entry.id) ?? { base: entry.level, level: entry.level, past: [] };
    if (!continues) draft.past.push(draft.level);
    draft.future = [];
    draft.level = { ...draft.level, ...fields };
    this.#drafts.set(entry.id, draft);
    this.#store();
  }

  // `from` and `to` are "past" and "future".
  travel(id, from, to) {
    const draft = this.get(id);
    if (!draft?.[from].length) return;
    draft[to].push(draft.level);
    draft.level = draft[from].pop();
    this.#store();
  }

  rebase(id, base) {
    if (this.get(id)) this.get(id).base = base;
    this.#store();
  }

  drop(id) {
    this.#drafts.delete(id);
    this.#store();
  }

  // Takes up the pack as it now is. Returns entries for the drafts whose levels have left it.
  reconcile(entries) {
    for (const [id, { level }] of this.#drafts) {
      const entry = entries.find((each) => each.id === id);
      if (entry && isSameLevel(level, entry.level)) this.rebase(id, entry.level);
      else if (!this.isUnsaved(id)) this.drop(id);
    }
    const lost = this.#unsaved.filter(([id]) => !entries.some((entry) => entry.id === id));
    return lost.map(([id, { base }]) => ({ id, level: base, isLost: true }));
  }

  get #unsaved() {
    return [...this.#drafts].filter(([id]) => this.isUnsaved(id));
  }

  #store() {
    const drafts = this.#unsaved.map(([id, { base, level }]) => [id, { base, level }]);
    try {
      sessionStorage.setItem(DRAFTS_KEY, JSON.stringify({ name: this.#name, drafts }));
    } catch {
      // Storage is forbidden or full, so the page warns before it is left.
    }
  }
}
