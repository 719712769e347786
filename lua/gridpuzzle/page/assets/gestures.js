// Tells taps from drags, for mouse, pen and finger alike.
import { byId } from "./dom.js";
import { focusBoard } from "./notice.js";

const DRAG_PIXELS = 14;

// `listener` has tap(place), drag(from, to), release(from, to) and cancel().
// Places are those of `placeOf`. Returns a function that stops the watching.
export function watchGestures(placeOf, listener) {
  const [area, watch] = [byId("board"), new AbortController()];
  let press;
  const on = (type, handle) =>
    area.addEventListener(type, (event) => event.isPrimary && handle(event), {
      signal: watch.signal,
    });
  const screenPlace = (event) => ({ row: event.clientY, col: event.clientX });
  const isFar = (event) =>
    Math.hypot(event.clientY - press.screen.row, event.clientX - press.screen.col) > DRAG_PIXELS;

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = { screen: screenPlace(event), from: placeOf(event), hasDragged: false };
    area.setPointerCapture(event.pointerId);
    focusBoard();
  });
  on("pointermove", (event) => {
    if (press && (press.hasDragged ||= isFar(event))) listener.drag(press.from, placeOf(event));
  });
  on("pointerup", (event) => {
    if (!press) return;
    if (isFar(event)) listener.release(press.from, placeOf(event));
    else if (press.hasDragged) listener.cancel();
    else listener.tap(press.from);
    press = undefined;
  });
  on("pointercancel", () => {
    if (press) listener.cancel();
    press = undefined;
  });
  // Else a quick swipe begins a fling, and the browser spends the next tap on stopping it.
  const keepSwipe = (event) => event.touches.length === 1 && event.preventDefault();
  area.addEventListener("touchmove", keepSwipe, { signal: watch.signal, passive: false });
  area.classList.add("live");
  return () => {
    watch.abort();
    area.classList.remove("live");
  };
}
