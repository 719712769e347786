// Talks to the server of cli/play/server.lua.
const TAB_NAME = crypto.randomUUID();
const NO_SERVER = "gridpuzzle play has stopped. Start it again, and open its new address.";

// Never fails: where there is no other answer, it has an `error`.
export async function post(path, request) {
  try {
    const response = await fetch(`${path}?${TAB_NAME}`, {
      method: "POST",
      body: JSON.stringify(request),
    });
    return response.status === 413 ? { error: "the level is too large" } : await response.json();
  } catch {
    return { error: NO_SERVER };
  }
}

// A browser allows a server only six connections, so a tab that is out of sight gives up its own.
export function followServer(listener) {
  let source;
  const connect = () => {
    source?.close();
    if (document.hidden && source) return;
    source = new EventSource(`events?${TAB_NAME}`);
    source.onmessage = ({ data }) => listener(JSON.parse(data));
    source.onerror = () => listener({ kind: "lost", error: NO_SERVER });
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

// The server keeps nothing of a level that is played: its name says all, and so does a game's.
export const levelName = (version, level) => `${version}:${JSON.stringify(level)}`;

export function askLive(request) {
  if (request.kind !== "open") return post("live", request);
  return post("live", { ...request, game: `${parseInt(request.level)}:${request.game}` });
}
