// The designer's keys. They are looked at before those of the players' page.
import { byId } from "../../../page/assets/dom.js";

const PLAYING_KEYS = { p: "to-paint", "?": "explain", k: "keep", n: "add-level" };

// Returns whether there was a button to press.
function pressButton(id) {
  if (id) byId(id).click();
  return Boolean(id);
}

function useCommand({ key, shiftKey }, isUndoable) {
  const letter = key.toLowerCase();
  const travel = { z: shiftKey ? "paint-redo" : "paint-undo", y: "paint-redo" }[letter];
  return pressButton(letter === "s" ? "save" : isUndoable && travel);
}

function useFieldKey({ key, target }, studio) {
  const isDone = key === "Enter" && target.id === "level-title";
  if (isDone) pressButton("save");
  if (isDone || key === "Escape") studio.focus();
  return isDone;
}

function useListKey({ key, altKey }, studio) {
  const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[key];
  if (by && altKey) pressButton(by < 0 ? "raise-level" : "lower-level");
  else if (by) studio.step(by);
  else if (key === "Enter") studio.focus();
  return Boolean(by) || key === "Enter";
}

function useStudioKey(event, studio, isTyping) {
  const { key, target } = event;
  // AltGr comes as both Ctrl and Alt, and types a character.
  const isCommand = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isCommand) return useCommand(event, studio.isPainting && !isTyping);
  if (isTyping) return useFieldKey(event, studio);
  if (target.closest("#entries") && useListKey(event, studio)) return true;
  if (target.matches("button") && [" ", "Enter"].includes(key)) return false;
  if (key === "F2") return pressButton("rename-level");
  if (key === "[" || key === "]") {
    const isBrush = studio.isPainting && byId("palette").querySelector(`[value="${key}"]`);
    if (!isBrush) studio.step(key === "[" ? -1 : 1);
    if (!isBrush) return true;
  }
  if (!studio.isPainting) return !event.altKey && pressButton(PLAYING_KEYS[key.toLowerCase()]);
  return key === "Escape" ? pressButton("to-play") : studio.painter.useKey(event);
}

// `studio` has isPainting, painter, step(by) and focus().
export function watchShortcuts(studio) {
  const take = (event) => {
    const isTyping = event.target.matches("#level-title, #level-lines");
    const isUsed = !byId("results").open && useStudioKey(event, studio, isTyping);
    const isOpening = event.target.matches("summary") && [" ", "Enter"].includes(event.key);
    if (isUsed) event.preventDefault();
    if (isUsed || isTyping || isOpening) event.stopPropagation();
  };
  addEventListener("keydown", take, true);
  // A button that was clicked would keep Space and Enter to itself.
  addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement.matches("button")) studio.focus();
  });
}
