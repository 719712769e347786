// Shows an error over the board, with the lines of the rule file that it names.
import { byId, html } from "../../../page/assets/dom.js";

// Lua shortens a long path from the left, behind three dots.
function excerptFor(message, sources) {
  const [, path, line] = message.match(/^(?:\.\.\.)?(.+?):(\d+):/) ?? [];
  const text = Object.entries(sources).find(([own]) => path && own.endsWith(path))?.[1];
  if (!text) return [];
  const first = Math.max(1, line - 1);
  const lines = text.split(/\r\n?|\n/).slice(first - 1, Number(line) + 1);
  return lines.map((code, index) => {
    const number = first + index;
    return html(number === Number(line) ? "mark" : "span", {}, [
      `${String(number).padStart(4)}  ${code}`,
    ]);
  });
}

let troubleOnShow;

// A screen reader reads an alert out whenever it is written, so the same one is written once.
// `rescued` is a text to show in place of a rule file's lines.
export function showTrouble(error = "", { sources, aside, rescued }) {
  const [message, traceback = ""] = error.split("\nstack traceback:\n");
  const callers = traceback.split("\n").slice(1);
  const lines = rescued ? [html("span", {}, [rescued])] : excerptFor(message, sources);
  const shown = JSON.stringify([error, aside, lines.map((line) => line.textContent)]);
  if (shown === troubleOnShow) return;
  troubleOnShow = shown;
  byId("trouble").hidden = !error;
  byId("trouble-message").textContent = message;
  byId("trouble-lines").replaceChildren(...lines);
  const notes = [...callers.map((caller) => `called from ${caller.trim()}`), aside];
  byId("trouble-aside").textContent = notes.join("\n").trim();
}
