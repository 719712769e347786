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

export function showTrouble(message, sources, aside = "") {
  byId("trouble").hidden = !message;
  if (byId("trouble-message").textContent !== (message ?? "")) {
    byId("trouble-message").textContent = message ?? "";
  }
  byId("trouble-lines").replaceChildren(...(message ? excerptFor(message, sources) : []));
  byId("trouble-aside").textContent = aside;
}
