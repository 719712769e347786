// A host that runs the live game in workers, from the engine that the page holds.

const MOST_MILLISECONDS = 20000;

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

// One worker. It starts when it is first asked, and again after it has failed.
class Runner {
  #worker;
  #waiting = [];

  constructor(parts, rules) {
    this.parts = parts;
    this.rules = rules;
  }

  async ask(request) {
    const [script, wasm, archive] = await this.parts;
    const rules = this.#worker ? undefined : this.rules;
    if (!this.#worker) {
      this.#worker = new Worker(
        URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
      );
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = ({ message }) => this.#stop(message ?? "The engine did not start.");
      this.#worker.postMessage({ wasm, archive });
    }
    this.#worker.postMessage(JSON.stringify({ ...request, rules }));
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#stop("The rules gave no answer."), MOST_MILLISECONDS);
      this.#waiting.push({ resolve, reject, timer });
    });
  }

  #receive({ text, failure }) {
    if (text === undefined) return this.#stop(failure);
    const { resolve, timer } = this.#waiting.shift();
    clearTimeout(timer);
    resolve(JSON.parse(text));
  }

  #stop(message) {
    this.#worker.terminate();
    this.#worker = undefined;
    for (const { reject, timer } of this.#waiting.splice(0)) {
      clearTimeout(timer);
      reject(new Error(message));
    }
  }
}

// Searches have a worker of their own, so that none can hold up a move.
export function engineHost({ script, wasm, archive }, rules) {
  const parts = Promise.all([script, wasm, archive].map(async (part) => unpack(part)));
  const [player, solver] = [new Runner(parts, rules), new Runner(parts, rules)];
  return { ask: (request) => (request.kind === "solve" ? solver : player).ask(request) };
}
