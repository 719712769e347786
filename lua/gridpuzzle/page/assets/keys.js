// Hands keys to whatever is on show, except those that the focused control needs.
import { byId } from "./dom.js";
import { focusBoard } from "./notice.js";
import { inTurn, isWaiting } from "./turns.js";

let keyHandler;

// `handler` gets a key's name in lower case and the event, and returns true if it used them.
export function onKey(handler) {
  keyHandler = handler;
}

// In a replay, Space and the arrows do the same whichever of its controls has the focus.
function isNeeded(key, control) {
  if (byId("results").open || byId("key").matches(":popover-open")) return true;
  if (control.matches("select")) return !/^[a-z]$/.test(key);
  if (key === " " && control.closest("#watching")) return false;
  return control.matches("button") && [" ", "enter"].includes(key);
}

document.addEventListener("keydown", (event) => {
  // Under another script's layout, such as Korean, a letter's key is known by its place.
  const isForeignLetter = /^Key/.test(event.code) && !/^[ -~]$/.test(event.key);
  const key = (isForeignLetter ? event.code.slice(3) : event.key).toLowerCase();
  const isShortcut = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
  if (key === "escape" && event.target.matches("select")) focusBoard();
  if (isShortcut || isNeeded(key, event.target)) return;
  // A key that must wait would scroll the page before it was known to be wanted.
  if (isWaiting() && /^(arrow.*| )$/.test(key)) event.preventDefault();
  inTurn(() => keyHandler?.(key, event) && event.preventDefault());
});

// Some browsers press a button as Space comes up, whatever became of its going down.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && !isNeeded(" ", event.target)) event.preventDefault();
});

// A button that was clicked would keep Space and Enter to itself.
document.addEventListener("click", (event) => {
  const isButton = (node) => node.matches?.("button");
  if (event.detail > 0 && event.composedPath().some(isButton)) focusBoard();
});
