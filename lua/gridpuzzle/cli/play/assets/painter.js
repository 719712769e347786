// Paints a level, by pointer and by keyboard.
import { sentence } from "../../../page/assets/describe.js";
import { byId, enable, html, svg } from "../../../page/assets/dom.js";
import {
  HEADINGS,
  along,
  cellName,
  headingTo,
  isOn,
  rounded,
  sameCell,
  seamsWithin,
} from "../../../page/assets/grid.js";
import { cellFrame, drawSketch } from "./picture.js";
import { Sketch } from "./sketch.js";
import { verdictWords, remarksOn, toneOf } from "./verdicts.js";

const ARROW_HEADINGS = { ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U", ArrowDown: "D" };
const THIN_WALL = "thin wall";
const MOST_NAMED_BRUSHES = 12;
const PROPERTY_LINE = /^\s*(?!under\s*:)([a-z]\w*)\s*:\s*(.*?)\s*$/i;

// The bodies of chains come with their heads, and one bare floor is enough.
function offeredBrushes({ brushes, empty }) {
  const isBare = ({ look }) => look.shape === "floor" && !look.color && !look.name;
  const offered = brushes.filter((brush) => !brush.look.link && !isBare(brush));
  const rank = ({ is_wall: isWall, layer }) => (isWall ? 0 : 1 + layer);
  const others = offered.filter(({ char }) => char !== empty).sort((a, b) => rank(a) - rank(b));
  return [{ char: empty, look: { name: "erase" } }, ...others];
}

export class Painter {
  #sketch;
  #drawing;
  #marks = svg("g");
  #cursor = { row: 1, col: 1 };
  #brush = "#";
  #fault;
  #paletteText;
  // The stroke under way: its brush, its last cell, and whether it has changed anything yet.
  #stroke;

  // `onChange(fields, continues)` gets the fields of the level that have changed.
  constructor(onChange) {
    this.onChange = onChange;
    const canvas = byId("canvas");
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#glide(event);
    canvas.onpointerup = canvas.onpointercancel = () => (this.#stroke = undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    for (const button of byId("easel").querySelectorAll("[data-side]")) {
      const { side, change } = button.dataset;
      button.onclick = () => this.#change((sketch) => sketch.resize(side, Number(change)));
    }
    byId("clear").onclick = () => this.#change((sketch) => sketch.clear());
    this.#wireField("level-title", (text) => ({
      name: text.replace(/^[\s;]+/, "").trim() || undefined,
    }));
    this.#wireField("level-lines", (text) => this.#readProperties(text));
  }

  show(palette, level, { canUndo, canRedo, isUnsaved }) {
    this.#sketch = new Sketch(palette, level);
    const { rows, cols } = this.#sketch;
    this.#cursor = { row: Math.min(this.#cursor.row, rows), col: Math.min(this.#cursor.col, cols) };
    this.#drawing = drawSketch(this.#sketch);
    const seams = seamsWithin({ row: 1, col: 1 }, this.#sketch);
    this.#drawing.append(svg("path", { class: "ruling", d: seams }), this.#marks);
    byId("canvas").replaceChildren(this.#drawing);
    const { width, height } = this.#drawing.viewBox.baseVal;
    byId("easel").style.cssText = `--aspect: ${width / height}; --widest: ${width * 1.1}px`;
    byId("size").textContent = `${rows} × ${cols}`;
    const lines = Object.entries(level.properties).map(([key, value]) => `${key}: ${value}`);
    this.#fill("level-title", level.name ?? "");
    this.#fill("level-lines", lines.sort().join("\n"));
    enable(byId("paint-undo"), canUndo);
    enable(byId("paint-redo"), canRedo);
    enable(byId("save"), isUnsaved);
    enable(byId("revert"), isUnsaved);
    this.#showPalette(palette);
    this.#showMarks();
  }

  // Until the next verdict comes, the last one stays, dimmed.
  judge(verdict) {
    byId("verdict").ariaBusy = !verdict;
    if (!verdict) return;
    byId("verdict").className = toneOf(verdict);
    byId("verdict").replaceChildren(
      html("strong", {}, [verdictWords(verdict)]),
      ...remarksOn(verdict).map((text) =>
        html("span", {}, [verdict.status === "error" ? text : sentence(text)]),
      ),
    );
    const place = verdict.message?.match(/rows\[(\d+)\], column (\d+)/);
    const [row, col] = place?.slice(1).map((at) => at / this.#sketch.scale) ?? [];
    this.#fault = place && { row, col };
    this.#showMarks();
  }

  // Returns whether it had a use for the key.
  useKey({ key, shiftKey, altKey }) {
    const heading = ARROW_HEADINGS[key];
    const cell = this.#cursor;
    if (heading && altKey) {
      this.#change((sketch) => sketch.resize(heading, shiftKey ? -1 : 1));
    } else if (heading && shiftKey && this.#brush === THIN_WALL) {
      this.#change((sketch) =>
        sketch.setThinWall(cell, heading, !sketch.hasThinWall(cell, heading)),
      );
    } else if (heading) {
      const next = this.#step(heading);
      if (next && shiftKey) this.#change((sketch) => sketch.extend(cell, next, this.#brush));
    } else if (key === "Delete" || key === "Backspace") {
      this.#change((sketch) => sketch.paint(cell, sketch.palette.empty));
    } else if ([...key].length === 1) {
      if (key !== " ") this.#take(key);
      if (this.#brush !== THIN_WALL) this.#change((sketch) => sketch.paint(cell, this.#brush));
    } else {
      return false;
    }
    return true;
  }

  #step(heading) {
    const next = along(this.#cursor, heading, 1);
    if (!isOn(this.#sketch, next)) return undefined;
    this.#cursor = next;
    this.#showMarks();
    byId("cursor-place").textContent = `${cellName(next)}: ${this.#sketch.stackAt(next).join(" ")}`;
    return next;
  }

  #change(edit, stroke = {}) {
    const before = JSON.stringify(this.#sketch.picture);
    edit(this.#sketch);
    const { picture } = this.#sketch;
    if (JSON.stringify(picture) === before) return;
    this.onChange(picture, stroke.hasChanged);
    stroke.hasChanged = true;
  }

  #placeOf({ clientX, clientY }) {
    const matrix = this.#drawing.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return { row: y / 100, col: x / 100 };
  }

  // The second button erases.
  #press(event) {
    const erases = event.button === 2;
    const isThin = this.#brush === THIN_WALL;
    this.#stroke = { char: erases ? this.#sketch.palette.empty : this.#brush, isThin };
    if (erases) this.#stroke.isWall = false;
    byId("canvas").setPointerCapture(event.pointerId);
    this.#glide(event);
  }

  #glide(event) {
    const place = this.#placeOf(event);
    const cell = rounded(place);
    const stroke = this.#stroke;
    if (isOn(this.#sketch, cell)) {
      this.#cursor = cell;
      this.#showMarks();
    }
    if (stroke?.isThin) this.#paintThinWall(place, stroke);
    else if (stroke && isOn(this.#sketch, cell)) this.#paintUpTo(cell, stroke);
  }

  // A quick pointer passes over cells between one event and the next.
  #paintUpTo(cell, stroke) {
    this.#change((sketch) => {
      if (!stroke.cell) sketch.paint(cell, stroke.char);
      stroke.cell ??= cell;
      while (!sameCell(stroke.cell, cell)) {
        const next = along(stroke.cell, headingTo(stroke.cell, cell), 1);
        sketch.extend(stroke.cell, next, stroke.char);
        stroke.cell = next;
      }
    }, stroke);
  }

  // The first side that a stroke meets decides whether it builds or removes. Corners count for none.
  #paintThinWall(place, stroke) {
    const cell = this.#cursor;
    const heading = headingTo(cell, place);
    const offsets = [place.row - cell.row, place.col - cell.col].map(Math.abs);
    const [across, sideways] = HEADINGS[heading].row ? offsets : offsets.reverse();
    if (across < 0.2 || sideways > 0.3) return;
    stroke.isWall ??= !this.#sketch.hasThinWall(cell, heading);
    this.#change((sketch) => sketch.setThinWall(cell, heading, stroke.isWall), stroke);
  }

  #showMarks() {
    const fault = this.#fault ? [cellFrame("fault", this.#fault)] : [];
    this.#marks.replaceChildren(...fault, cellFrame("cursor", this.#cursor));
  }

  #take(brush) {
    this.#brush = brush;
    for (const button of byId("palette").children) button.ariaPressed = button.value === brush;
  }

  #showPalette(palette) {
    if (JSON.stringify(palette) === this.#paletteText) return;
    this.#paletteText = JSON.stringify(palette);
    const buttonOf = (value, name, rows) => {
      const key = value.trim().length === 1 ? [html("kbd", {}, [value])] : [];
      const sample = drawSketch(new Sketch(palette, { rows }), 0);
      const parts = [sample, html("span", {}, [name]), ...key];
      const button = html(
        "button",
        { value, title: name, "aria-label": `${name} ${key[0] ? value : ""}`.trim() },
        parts,
      );
      button.onclick = () => this.#take(value);
      return button;
    };
    const buttons = offeredBrushes(palette).map(({ char, look }) => {
      const rows = palette.thin_walls ? ["", ` ${char}`] : [char];
      return buttonOf(char, look.name ?? look.shape, rows);
    });
    if (palette.thin_walls) {
      buttons.splice(
        1,
        0,
        buttonOf(THIN_WALL, THIN_WALL, ["", ` ${palette.empty}#${palette.empty}`]),
      );
    }
    byId("palette").replaceChildren(...buttons);
    byId("palette").classList.toggle("crowded", buttons.length > MOST_NAMED_BRUSHES);
    const isOffered = buttons.some(({ value }) => value === this.#brush);
    this.#take(isOffered ? this.#brush : buttons.at(-1).value);
  }

  // All that is typed during one visit to a field is undone at once.
  #wireField(id, read) {
    let continues = false;
    byId(id).onfocus = () => (continues = false);
    byId(id).oninput = () => {
      this.onChange(read(byId(id).value), continues);
      continues = true;
    };
  }

  #fill(id, text) {
    if (document.activeElement === byId(id)) return;
    byId(id).value = text;
    byId(id).setCustomValidity("");
  }

  #readProperties(text) {
    const lines = text.split("\n").filter((line) => line.trim());
    const bad = lines.find((line) => !PROPERTY_LINE.test(line));
    byId("level-lines").setCustomValidity(bad ? `Write "key: value", not "${bad}".` : "");
    const pairs = lines.map((line) => line.match(PROPERTY_LINE)).filter(Boolean);
    return {
      properties: Object.fromEntries(pairs.map(([, key, value]) => [key.toLowerCase(), value])),
    };
  }
}
