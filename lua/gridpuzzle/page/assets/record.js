// What a player has done on one level. The browser keeps it, where it lets a page keep anything.

// Two sums of 32 bits, so that no two levels are likely to share both.
function fingerprint(text) {
  let [first, second] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second + text.charCodeAt(at), 0x5bd1e995) ^ (second >>> 15);
  }
  return [first, second].map((sum) => (sum >>> 0).toString(36)).join("-");
}

// A level's key follows from its pack's title and from all that it is, so one that the designer has
// changed begins afresh, and the others are kept wherever they now stand.
export function keysOf({ title, playtest, levels }) {
  const copies = new Map();
  return levels.map((level) => {
    const key = fingerprint(JSON.stringify([title, playtest, level]));
    copies.set(key, (copies.get(key) ?? 0) + 1);
    return `gridpuzzle ${key} ${copies.get(key)}`;
  });
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    // Storage is forbidden or full, so the record lasts as long as the page.
  }
}

export class LevelRecord {
  history = [];
  events = [];
  // The fewest moves of any win.
  best = null;
  moves = 0;
  undos = 0;
  restarts = 0;
  milliseconds = 0;
  #key;
  #runningSince;

  constructor(key) {
    this.#key = key;
    withStorage((storage) => Object.assign(this, JSON.parse(storage.getItem(key))));
  }

  static forget(key) {
    withStorage((storage) => storage.removeItem(key));
  }

  get isWon() {
    return this.best !== null;
  }

  // Takes down an event, the attempt as it left it, and what it adds to the counts.
  note(event, attempt, { moves = 0, undos = 0, restarts = 0 } = {}) {
    this.events.push(event);
    this.history = attempt.history;
    this.moves += moves;
    this.undos += undos;
    this.restarts += restarts;
    if (attempt.isWon) {
      this.events.push("(won)");
      this.best = Math.min(this.best ?? Infinity, attempt.moveCount);
    }
    this.#save();
  }

  // Adds the time since the clock was last set, if it has run.
  setClock(isRunning) {
    const [since, now] = [this.#runningSince, performance.now()];
    this.#runningSince = isRunning ? now : undefined;
    if (since === undefined) return;
    this.milliseconds += now - since;
    this.#save();
  }

  #save() {
    withStorage((storage) => storage.setItem(this.#key, JSON.stringify(this)));
  }
}
