// While the page waits for the rules, what the player does waits too, and is then done in order.
import { byId } from "./dom.js";

const heldDeeds = [];
let waits = 0;

export const isWaiting = () => waits > 0;

export function inTurn(deed) {
  if (isWaiting()) heldDeeds.push(deed);
  else deed();
}

// Holds input until `promise` settles.
export async function holdInput(promise) {
  waits++;
  byId("board").setAttribute("aria-busy", true);
  try {
    return await promise;
  } finally {
    waits--;
    while (!isWaiting() && heldDeeds.length) heldDeeds.shift()();
    byId("board").setAttribute("aria-busy", isWaiting());
  }
}
