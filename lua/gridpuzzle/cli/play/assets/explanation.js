// The panel that shows what the rules did in one move, as `puzzle:explain` tells it.
import { sentence } from "../../../page/assets/describe.js";
import { byId, html, svg } from "../../../page/assets/dom.js";
import { isOn } from "../../../page/assets/grid.js";
import { post } from "./connection.js";
import { cellFrame, drawSketch } from "./picture.js";
import { Sketch } from "./sketch.js";

const STATUS_WORDS = {
  made: "is legal",
  refused: "is refused",
  error: "raises an error",
  unknown: "is not offered",
};
const MOST_OFFERED_MOVES = 60;

const shortPlace = (place) => place.replace(/^.*[/\\]/, "");

export class Explanation {
  #asked = 0;
  #lights = [];

  // `context` has the level's `name` for the server, the `level` itself, and the `palette`.
  async show(context, moves, move, playedMoves = moves) {
    const turn = ++this.#asked;
    const request = { level: context.name, moves, move, played: playedMoves };
    const answer = await post("explain", request);
    if (turn !== this.#asked) return;
    this.#lights = [];
    const parts = answer.error
      ? [html("p", {}, [answer.error])]
      : this.#parts(context, answer, moves);
    byId("story").replaceChildren(...parts);
    const choices = (answer.next ?? []).slice(0, MOST_OFFERED_MOVES).map((name) => {
      const button = html("button", {}, [name]);
      button.ariaPressed = name === move && moves.length === playedMoves.length;
      button.onclick = () => this.show(context, playedMoves, name);
      return button;
    });
    byId("next-moves").replaceChildren(...choices);
  }

  #parts(context, { move, status, reason, place, before, after, trace, win }, moves) {
    const headline = move
      ? `Move ${moves.length + 1}, ${move}, ${STATUS_WORDS[status]}`
      : "The start";
    const parts = [html("h3", { class: status ?? "" }, [headline])];
    if (reason) {
      const line = place ? [html("code", {}, [shortPlace(place)])] : [];
      parts.push(
        html("p", { id: "reason" }, [status === "error" ? reason : sentence(reason), " ", ...line]),
      );
    }
    const boards = [this.#figure(context, move ? "Before" : "Now", before)];
    if (move && after)
      boards.push(
        this.#figure(context, status === "made" ? "After" : "When it stopped", after, before),
      );
    parts.push(html("div", { class: "boards" }, boards), this.#trace(trace ?? []));
    if (win) {
      const summary = html("summary", {}, [win.won ? "It is won" : "It is not won"]);
      parts.push(
        html("details", move && !win.won ? {} : { open: "" }, [summary, this.#trace(win.trace)]),
      );
    }
    return parts;
  }

  #figure(context, caption, { picture, under, variables = [] }, earlier) {
    const items = variables.map(({ name, value }) => {
      const old = earlier?.variables.find((each) => each.name === name);
      const isChanged = earlier && old?.value !== value;
      return html("li", {}, [html(isChanged ? "mark" : "span", {}, [`${name} = ${value}`])]);
    });
    return html("figure", {}, [
      html("figcaption", {}, [caption]),
      this.#board(context, picture, under),
      html("ul", {}, items),
    ]);
  }

  // A picture does not show the floor under a piece, but the level does.
  #board({ palette, level }, picture, under) {
    if (palette.brushes.every(({ layer }) => layer === 0)) return html("pre", {}, [picture]);
    const start = new Sketch(palette, level);
    const sketch = new Sketch(palette, { rows: picture.split("\n"), under });
    for (const cell of sketch.cells.filter((each) => isOn(start, each))) {
      const stack = sketch.stackAt(cell);
      if (stack.length > 1) sketch.setStack(cell, stack.with(0, start.stackAt(cell)[0]));
    }
    const drawing = drawSketch(sketch);
    this.#lights.push(drawing.appendChild(svg("g")));
    return html("div", { role: "img", "aria-label": picture }, [drawing]);
  }

  #trace(entries) {
    return html(
      "ol",
      { class: "trace" },
      entries.map((entry) => this.#entry(entry)),
    );
  }

  #entry({ kind, text, result, place, source, cells = [], entries, folded }) {
    const words = [html("span", { class: "said" }, [text])];
    if (result !== undefined) words.push(html("span", { class: "result" }, [` → ${result}`]));
    if (place) words.push(html("code", { title: source ?? place }, [shortPlace(place)]));
    if (source && ["refusal", "error"].includes(kind)) words.push(html("pre", {}, [source]));
    const line = html(entries ? "summary" : "div", {}, words);
    line.onpointerenter = () => this.#light(cells);
    line.onpointerleave = () => this.#light([]);
    const step = () => html("details", folded ? {} : { open: "" }, [line, this.#trace(entries)]);
    return html("li", { class: `is-${kind}` }, [entries ? step() : line]);
  }

  #light(cells) {
    for (const lights of this.#lights) {
      lights.replaceChildren(...cells.map(([row, col]) => cellFrame("cursor", { row, col })));
    }
  }
}
