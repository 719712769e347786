// Tells taps from drags, for mouse, pen and finger alike.
import { byId } from "./dom.js";
import { minus } from "./grid.js";
import { focusBoard } from "./notice.js";

const DRAG_PIXELS = 14;
const DOUBLE_CLICK_MILLISECONDS = 500;

const pixelsBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

// A press does nothing else if it closes the key, or if it is the second of a double click and the
// first has put another control under the pointer.
let lastClick, isStray;

function isStrayPress(event) {
  const key = byId("key");
  if (key.matches(":popover-open") && !key.contains(event.target)) return true;
  return (
    Boolean(lastClick) &&
    !lastClick.button.contains(event.target) &&
    event.timeStamp - lastClick.event.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
    pixelsBetween(lastClick.event, event) < DRAG_PIXELS
  );
}

function screenPress(event) {
  if (event.type === "pointerdown") isStray = isStrayPress(event);
  // A click that a key or a script makes has no count, and follows no press.
  if (event.type === "click" && event.detail === 0) return;
  if (isStray) {
    event.stopPropagation();
    event.preventDefault();
    if (event.type === "click") byId("key").togglePopover(false);
  } else if (event.type === "click") {
    const button = event.target.closest("button");
    lastClick = button && { button, event };
  }
}

for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, screenPress, true);

// `listener` has tap(place), drag(from, to), release(from, to) and cancel().
// Places are those of `placeOf`. Returns a function that stops the watching.
export function watchGestures(placeOf, listener) {
  const [area, watch] = [byId("board"), new AbortController()];
  let press;
  const on = (type, handle) =>
    area.addEventListener(type, (event) => event.isPrimary && handle(event), {
      signal: watch.signal,
    });
  // A drag that has turned round, and ends within half a cell of its start, is no flick.
  const isBroughtBack = (event) => {
    const { row, col } = minus(placeOf(event), press.from);
    const hasTurned = press.farthest - pixelsBetween(press.event, event) > DRAG_PIXELS / 2;
    return hasTurned && Math.max(Math.abs(row), Math.abs(col)) < 0.5;
  };

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = { event, from: placeOf(event), farthest: 0 };
    area.setPointerCapture(event.pointerId);
    focusBoard();
  });
  on("pointermove", (event) => {
    if (!press) return;
    press.farthest = Math.max(press.farthest, pixelsBetween(press.event, event));
    if (press.farthest > DRAG_PIXELS) listener.drag(press.from, placeOf(event));
  });
  on("pointerup", (event) => {
    if (!press) return;
    const isFar = pixelsBetween(press.event, event) > DRAG_PIXELS;
    if (isFar && !isBroughtBack(event)) listener.release(press.from, placeOf(event));
    else if (press.farthest > DRAG_PIXELS) listener.cancel();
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
