// What a player has done on one level. The browser keeps it, where it lets a page keep anything.

// Two sums of 32 bits, so that no two levels are likely to share both.
export function fingerprint(text) {
  let [first, second] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second + text.charCodeAt(at), 0x5bd1e995) ^ (second >>> 15);
  }
  return [first, second].map((sum) => (sum >>> 0).toString(36)).join("-");
}

// A level's key follows from its pack's title and from its picture, so one that the designer has
// changed begins afresh, and the others are kept wherever they now stand.
export function keysOf({ title, playtest, levels }) {
  const copies = new Map();
  return levels.map((level) => {
    const key = fingerprint(JSON.stringify([title, Boolean(playtest), level.key]));
    copies.set(key, (copies.get(key) ?? 0) + 1);
    return `gridpuzzle level ${key} ${copies.get(key)}`;
  });
}

export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    // Storage is forbidden or full, so the record lasts as long as the page.
  }
}

// Other windows may have the level open too. So each change is made to what is stored by then, and
// only the attempt itself is this window's own.
export class LevelRecord {
  history = [];
  events = [];
  // The best win: its count of moves, its moves, its cost if it has one, and its rules' fingerprint.
  best = null;
  win = null;
  cost = null;
  rules = null;
  // The fingerprint of the records of version 1 that have been tried on this level.
  sought = null;
  moves = 0;
  undos = 0;
  restarts = 0;
  milliseconds = 0;
  #key;
  #runningSince;
  #ownHistory;

  constructor(key) {
    this.#key = key;
    this.load();
  }

  get isWon() {
    return this.best !== null;
  }

  load() {
    withStorage((storage) => Object.assign(this, JSON.parse(storage.getItem(this.#key))));
  }

  change(edit) {
    this.load();
    edit(this);
    withStorage((storage) => storage.setItem(this.#key, JSON.stringify(this)));
  }

  // The history for this window to go on from.
  resume() {
    this.load();
    return (this.#ownHistory = this.history);
  }

  // Takes down an event, the attempt as it left it, and what it adds to the counts.
  note(event, attempt, rules, { moves = 0, undos = 0, restarts = 0 } = {}) {
    this.change(() => {
      if (String(this.history) !== String(this.#ownHistory)) this.events.push("(other window)");
      this.events.push(event);
      this.history = this.#ownHistory = attempt.history;
      this.moves += moves;
      this.undos += undos;
      this.restarts += restarts;
      if (!attempt.isWon) return;
      this.events.push("(won)");
      this.takeWin(attempt.win, rules);
    });
  }

  takeWin({ moves, cost }, rules) {
    if (this.isWon && (this.cost ?? this.best) <= (cost ?? moves.length)) return;
    Object.assign(this, { best: moves.length, win: moves, cost, rules });
  }

  forget() {
    const { sought } = this;
    withStorage((storage) => storage.removeItem(this.#key));
    Object.assign(this, new LevelRecord(this.#key));
    this.change(() => (this.sought = sought));
  }

  // Adds the time since the clock was last set, if it has run.
  setClock(isRunning) {
    const [since, now] = [this.#runningSince, performance.now()];
    this.#runningSince = isRunning ? now : undefined;
    if (since !== undefined) this.change(() => (this.milliseconds += now - since));
  }
}
