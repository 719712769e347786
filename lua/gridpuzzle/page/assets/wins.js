// Brings what a browser has kept up to date with a page, by playing the kept moves again.
import { Attempt, isLegal } from "./attempt.js";
import { fingerprint, withStorage } from "./record.js";

// A record of version 1 has a key that only its own page could work out, and does not name its level.
const FIRST_KEY = /^gridpuzzle [0-9a-z]+-[0-9a-z]+ \d+$/;
// Without a win to show that this pack was played, a shorter attempt could be any pack's.
const TELLING_EVENTS = 10;

function firstRecords() {
  const keys = withStorage((storage) => Object.keys(storage).filter((key) => FIRST_KEY.test(key)));
  return (keys ?? [])
    .sort()
    .map((key) => withStorage((storage) => JSON.parse(storage.getItem(key))))
    .filter((record) => record?.events?.length);
}

// Returns whether the event could have happened.
async function repeatEvent(attempt, event) {
  const legalNamed = (name) => attempt.edges.find((edge) => edge.name === name && isLegal(edge));
  const [, refused] = event.match(/^\(refused (.*)\)$/s) ?? [];
  if (refused) return !legalNamed(refused);
  if (event === "(undo)") return Boolean(attempt.undo(1));
  if (event === "(restart)") {
    attempt.restart();
    return true;
  }
  const edge = legalNamed(event);
  if (!edge) return false;
  if (!attempt.graph.knows(edge.target)) await attempt.graph.reach(attempt.position, [event]);
  if (attempt.isOutdated) attempt.renew();
  attempt.make(legalNamed(event));
  return true;
}

// The wins that a play log makes on a level; undefined if it cannot be that level's log.
async function winsIn(events, graph) {
  const attempt = new Attempt(graph);
  const wins = [];
  for (const [index, event] of events.entries()) {
    if (event === "(won)") continue;
    if (!(await repeatEvent(attempt, event))) return undefined;
    if (attempt.isWon !== (events[index + 1] === "(won)")) return undefined;
    if (attempt.isWon) wins.push(attempt.win);
  }
  return wins;
}

function adopt({ record, rules }, { old, wins }) {
  record.change(() => {
    if (!record.events.length) record.history = old.history;
    record.events.unshift(...old.events);
    for (const count of ["moves", "undos", "restarts", "milliseconds"]) record[count] += old[count];
    for (const win of wins) record.takeWin(win, rules);
  });
}

// A win goes to the first level that it fits, and a mere attempt to the only one.
async function adoptFirstRecords(levels) {
  const olds = firstRecords();
  if (!olds.length) return;
  const sought = fingerprint(JSON.stringify(olds.map(({ events }) => events.length)));
  const seekers = levels.filter(({ record }) => !record.isWon && record.sought !== sought);
  const isAdopted = ({ events }) =>
    levels.some(({ record }) => events.every((event, at) => event === record.events[at]));
  olds.sort((a, b) => b.events.length - a.events.length);
  const unclaimed = new Set(olds.filter((old) => !isAdopted(old)));
  const attempts = [];
  let isPlayed = false;
  for (const level of seekers) {
    const graph = await level.open();
    const fits = [];
    for (const old of unclaimed) {
      const wins = await winsIn(old.events, graph);
      if (wins) fits.push({ level, old, wins });
    }
    const won = fits.find(({ wins }) => wins.length);
    if (won) {
      adopt(level, won);
      unclaimed.delete(won.old);
      isPlayed = true;
    } else attempts.push(...fits);
    level.record.change((record) => (record.sought = sought));
  }
  for (const fit of attempts) {
    const isClear = attempts.filter(({ old }) => old === fit.old).length === 1;
    const isTelling = isPlayed || fit.old.events.length >= TELLING_EVENTS;
    if (isClear && isTelling && !fit.level.record.events.length) adopt(fit.level, fit);
  }
}

// A win under other rules counts if its moves still win. They are kept, as those rules may return.
async function checkWin({ record, rules, open }) {
  const attempt = new Attempt(await open());
  await attempt.resume(record.win);
  record.change(() => {
    record.best = null;
    record.rules = rules;
    if (attempt.isWon) record.takeWin(attempt.win, rules);
  });
}

// Each level has its record, the fingerprint of its rules, and open(), which gives its graph.
export async function reviseRecords(levels) {
  for (const level of levels) {
    if (level.record.win && level.record.rules !== level.rules) await checkWin(level);
  }
  await adoptFirstRecords(levels);
}
