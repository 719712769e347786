// What the page tells the player.
import { byId, html } from "./dom.js";

// `tone` is a class of page.css, `spoken` is for screen readers only, and `offer` is a button.
export function notify({ tone = "", headline, detail = "", spoken = "", offer }) {
  byId("notice").className = tone;
  byId("headline").textContent = headline;
  byId("detail").replaceChildren(detail, " ", html("span", { class: "unseen" }, [spoken]));
  const button = byId("offer");
  if (!offer && document.activeElement === button) focusBoard();
  button.hidden = !offer;
  button.textContent = offer?.label ?? "";
  button.onclick = offer?.take;
}

export function remark(text = "") {
  byId("remark").hidden = !text;
  byId("remark").textContent = text;
}

export function focusBoard() {
  const board = byId("board");
  board.classList.add("handed-focus");
  board.onblur = () => board.classList.remove("handed-focus");
  board.focus({ preventScroll: true });
}
