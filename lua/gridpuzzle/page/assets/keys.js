// Hands keys to whatever is on show, except those that the focused control needs.
import { focusBoard } from "./notice.js";

let keyHandler;

// `handler` gets a key's name in lower case and the event, and returns true if it used them.
export function onKey(handler) {
  keyHandler = handler;
}

document.addEventListener("keydown", (event) => {
  // Under another script's layout, such as Korean, a letter's key is known by its place.
  const isForeignLetter = /^Key/.test(event.code) && !/^[ -~]$/.test(event.key);
  const key = (isForeignLetter ? event.code.slice(3) : event.key).toLowerCase();
  const presses = event.target.matches("button") && [" ", "enter"].includes(key);
  const adjusts = event.target.matches("select") || (event.target.matches("input") && key !== " ");
  const isShortcut = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
  if (!presses && !adjusts && !isShortcut && keyHandler?.(key, event)) event.preventDefault();
});

// A button that was clicked would keep Space and Enter to itself.
document.addEventListener("click", (event) => {
  if (event.detail > 0 && event.composedPath().some((node) => node.matches?.("button"))) {
    focusBoard();
  }
});
