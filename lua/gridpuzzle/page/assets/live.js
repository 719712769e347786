// A graph that asks the live game of page/live/ about each position when the player gets there.
import { UNKNOWN, WON, edgeOf, repeatsHeading } from "./graph.js";
import { extendLevel, readLevel } from "./level.js";

const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const ASKER = newName();

// The live game no longer has this graph, so the level must be opened again.
export class Gone extends Error {}

// All that the choice of controls depends on.
function kindsOfMove({ moves, headings }) {
  const kindOf = ({ name, cell, char, heading, mode, slides }) =>
    cell || heading ? String([Boolean(cell), Boolean(char), Boolean(heading), mode, slides]) : name;
  return JSON.stringify([headings, ...new Set(moves.map(kindOf))]);
}

export class LiveGraph {
  #name;
  #positions = new Map();
  #outlooks = new Map();
  #scenery;
  #grown = {};
  steers = true;

  constructor(host, entry) {
    this.host = host;
    this.id = entry.id;
    if (entry.outlook) this.#outlooks.set(1, entry.outlook);
  }

  // A `brief` graph is not for showing, so it need not look about.
  static async open(host, entry, brief) {
    const graph = new LiveGraph(host, entry);
    const answer = await graph.#ask({ kind: "open", game: newName(), level: entry.id, brief });
    graph.#name = answer.game;
    graph.#take(answer);
    return graph;
  }

  knows(position) {
    return this.#positions.has(position);
  }

  isWon(position) {
    return this.#positions.get(position)?.won ?? false;
  }

  edges(position) {
    return this.#positions.get(position).edges.map((link) => edgeOf(this.level, link));
  }

  async reach(from, moves) {
    const answer = await this.#ask({ kind: "play", game: this.#name, from, moves });
    this.#take(answer);
    return answer.refused;
  }

  status(position) {
    return this.outlook(position).status;
  }

  outlook(position) {
    return this.isWon(position) ? WON : (this.#outlooks.get(position) ?? UNKNOWN);
  }

  // Returns whether there is news.
  async ponder(position, moves) {
    const before = this.outlook(position);
    // A search that fails is not tried again.
    let outlook = { ...before, done: true };
    try {
      outlook = await this.#ask({ kind: "solve", asker: ASKER, level: this.id, moves });
    } finally {
      this.#outlooks.set(position, outlook);
    }
    return JSON.stringify(outlook) !== JSON.stringify(before);
  }

  async #ask(request) {
    const answer = await this.host.ask(request);
    if (answer.gone) throw new Gone("The game was interrupted.");
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  #take({ scenery, more, positions }) {
    for (const [name, tail] of Object.entries(more)) {
      this.#grown[name] = this.#grown[name]?.concat(tail) ?? tail;
    }
    this.#scenery = scenery ?? this.#scenery;
    const readAfresh = () => (this.level = readLevel({ ...this.#scenery, ...this.#grown }));
    if (scenery) readAfresh();
    const [kinds, steered] = [kindsOfMove(this.level), this.steers];
    if (!scenery) extendLevel(this.level, this.#grown);
    for (const position of positions) {
      this.#positions.set(position.id, position);
      this.steers &&= !repeatsHeading(this.level, position.edges);
    }
    if (kindsOfMove(this.level) !== kinds || this.steers !== steered) readAfresh();
  }
}
