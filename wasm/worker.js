// Follows emscripten's script in a page's worker. The first message brings the engine, and each
// later one a request as JSON. Answers come in the same order.
/* global loadEngine */
let started;

function callWith(engine, entry, bytes) {
  const address = engine._malloc(bytes.length);
  if (!address) throw new Error("not enough memory");
  engine.HEAPU8.set(bytes, address);
  const result = entry(address, bytes.length);
  engine._free(address);
  return engine.UTF8ToString(result);
}

async function start({ wasm, archive }) {
  const engine = await loadEngine({ wasmBinary: wasm });
  const message = callWith(engine, engine._gp_start, new Uint8Array(archive));
  if (message) throw new Error(message);
  return engine;
}

async function answer(request) {
  try {
    const engine = await started;
    const text = callWith(engine, engine._gp_answer, new TextEncoder().encode(request));
    self.postMessage(text ? { text } : { failure: "not enough memory" });
  } catch (error) {
    self.postMessage({ failure: error.message });
  }
}

self.onmessage = ({ data }) => {
  if (started) answer(data);
  else started = start(data);
};
