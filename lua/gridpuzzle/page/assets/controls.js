// Wires keys, buttons and gestures to a `Play`, as the level's kinds of move require.
import { byId, enable, html } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { HEADINGS, angleOf, headingName, seenAs } from "./grid.js";
import { onKey } from "./keys.js";
import { focusBoard } from "./notice.js";

const HEADING_KEYS = new Map(
  Object.entries({
    L: ["arrowleft", "a"],
    R: ["arrowright", "d"],
    U: ["arrowup", "w"],
    D: ["arrowdown", "s"],
    UL: ["q", "home"],
    UR: ["e", "pageup"],
    DL: ["x", "end"],
    DR: ["c", "pagedown"],
  }).flatMap(([heading, keys]) => keys.map((key) => [key, heading])),
);

// Up to so many named moves keep their buttons, so that none shifts under the pointer.
const MOST_STANDING_BUTTONS = 16;

const isNamed = (move) => !move.cell && !move.heading;

function helpFor({ level, choosesPieces, choosesCells, modes }) {
  const slides = level.moves.some((move) => move.cell && move.heading);
  const steers = level.moves.some((move) => !move.cell && move.heading);
  const diagonals = level.headings.map(seenAs).filter((heading) => heading.length === 2);
  const keyOf = (heading) => [...HEADING_KEYS].find(([, own]) => own === heading)[0].toUpperCase();
  const keys = diagonals.map((heading) => `${keyOf(heading)} goes ${HEADINGS[heading].name}`);
  const sentences = [
    choosesPieces && !slides && "Tap a piece to choose it, and then swipe or tap beside it.",
    choosesPieces && slides && "Drag a piece, or tap it and then where it should go.",
    choosesPieces && "On a keyboard, Space chooses a piece and the arrow keys move it.",
    slides && !choosesPieces && "Tap or drag a piece, or use the arrow keys.",
    steers &&
      !level.texts &&
      !choosesPieces &&
      "Use the arrow keys, swipe, or tap the board on the side to go to.",
    steers && level.texts && "Use the arrow keys.",
    modes.length > 1 && "The Mode button, or Space, changes the kind of move.",
    keys.length && `${keys.join("; ")}.`,
    choosesCells && "Tap a cell, or go to it with the arrow keys and press Enter.",
    level.moves.some(isNamed) && "Press a move's button; the keys 1 to 9 press the first nine.",
  ];
  return sentences.filter(Boolean).join(" ");
}

export class Controls {
  #padButtons = [...byId("pad").querySelectorAll("[data-heading]")];
  #stopWatching;

  constructor(play) {
    this.play = play;
    const { level, board } = play;
    for (const button of this.#padButtons) {
      const { heading } = button.dataset;
      button.firstElementChild.style.rotate = `${angleOf(HEADINGS[heading])}deg`;
      button.ariaLabel = headingName(heading).replace(/^./, (letter) => letter.toUpperCase());
      button.hidden = !level.headings.includes(heading);
      button.onclick = () => play.steer(heading);
    }
    byId("pick").onclick = () => this.#pick(1);
    byId("pick").hidden = !play.choosesPieces && !play.choosesCells && play.modes.length < 2;
    byId("pad").hidden = level.moves.every(isNamed);
    byId("undo").onclick = () => play.undo(1);
    byId("restart").onclick = () => play.restart();
    byId("hint").onclick = () => play.hint();
    byId("help").textContent = helpFor(play);
    const shortcuts = ["Z undoes", "R restarts", ...(byId("hint").hidden ? [] : ["H hints"])];
    byId("shortcuts").textContent = `${new Intl.ListFormat("en").format(shortcuts)}.`;
    byId("choices").replaceChildren();
    byId("playing").hidden = byId("shortcuts").hidden = false;
    onKey((key, event) => this.#useKey(key, event));
    if (board.placeOf) this.#stopWatching = watchGestures((event) => board.placeOf(event), play);
  }

  close() {
    this.#stopWatching?.();
    byId("playing").hidden = byId("shortcuts").hidden = true;
  }

  update(hinted) {
    const { attempt, choosesPieces, choosesCells, mode } = this.play;
    byId("pick").textContent = choosesPieces
      ? "Next piece"
      : choosesCells
        ? "Choose"
        : `Mode: ${mode ?? "move"}`;
    enable(byId("undo"), attempt.turns.length > 1);
    enable(byId("restart"), attempt.moveCount > 0);
    for (const button of [byId("hint"), byId("pick"), ...this.#padButtons]) {
      enable(button, !attempt.isWon);
    }
    for (const button of this.#padButtons) {
      button.classList.toggle("hinted", button.dataset.heading === hinted?.heading);
    }
    this.#showChoices(hinted);
  }

  #pick(step) {
    const { play } = this;
    if (play.choosesPieces) play.chooseNext(step);
    else if (play.choosesCells) play.press();
    else play.nextMode();
  }

  #showChoices(hinted) {
    const { attempt, level } = this.play;
    const [list, edges, all] = [byId("choices"), attempt.edges, level.moves.filter(isNamed)];
    const moves = all.length <= MOST_STANDING_BUTTONS ? all : edges.filter(isNamed);
    while (list.children.length < moves.length) list.append(html("button"));
    while (list.children.length > moves.length) {
      if (list.lastChild === document.activeElement) focusBoard();
      list.lastChild.remove();
    }
    moves.forEach(({ name }, index) => {
      const [button, edge] = [list.children[index], edges.find((each) => each.name === name)];
      const shortcut = index < 9 ? [" ", html("kbd", { "aria-hidden": true }, [index + 1])] : [];
      button.replaceChildren(name, ...shortcut);
      button.onclick = () => this.play.make(edge);
      button.classList.toggle("hinted", name === hinted?.name);
      enable(button, Boolean(edge));
    });
  }

  #useKey(key, event) {
    const { play } = this;
    const choice = /^[1-9]$/.test(key) && byId("choices").children[key - 1];
    const pressed = !byId("pad").hidden && HEADING_KEYS.get(key);
    const heading = play.level.headings.find((own) => seenAs(own) === pressed) ?? pressed;
    if (heading && (heading.length === 1 || play.level.headings.includes(heading)))
      play.steer(heading);
    else if (["z", "u", "backspace"].includes(key)) play.undo(1);
    else if (key === "r") play.restart();
    else if (key === "h" && !byId("hint").hidden) play.hint();
    else if (key === "enter" && play.attempt.isWon) byId("offer").click();
    else if (key === " " && !byId("pick").hidden) this.#pick(event.shiftKey ? -1 : 1);
    else if (key === "enter" && play.choosesCells) play.press();
    else if (choice) choice.click();
    else return false;
    return true;
  }
}
