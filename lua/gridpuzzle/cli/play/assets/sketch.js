// A level's picture while it is painted. A cell holds a stack of characters, one for each layer.
import { HEADINGS, ORTHOGONAL, along, cellOf, headingTo, isOn } from "../../../page/assets/grid.js";

const spot = (char) => ({ char, under: [] });
const transposed = (lines) => lines[0].map((_, col) => lines.map((line) => line[col]));

export class Sketch {
  // The picture's characters by row and column, each with what its `under:` lines put beneath it.
  #lines;
  #brushes;

  constructor(palette, { rows, under = [] }) {
    this.palette = palette;
    this.#brushes = new Map(palette.brushes.map((brush) => [brush.char, brush]));
    this.scale = palette.thin_walls ? 2 : 1;
    const chars = rows.map((row) => [...row]);
    const fitted = (count) => Math.max(this.scale, count) | (this.scale - 1);
    const width = fitted(Math.max(0, ...chars.map((row) => row.length)));
    const blank = palette.thin_walls ? " " : palette.empty;
    this.#lines = Array.from({ length: fitted(rows.length) }, (_, row) =>
      Array.from({ length: width }, (_, col) => spot(chars[row]?.[col] ?? blank)),
    );
    for (const [row, col, char] of under) {
      if (isOn(this, { row, col })) this.#spotAt({ row, col }).under.push(char);
    }
  }

  get rows() {
    return Math.floor(this.#lines.length / this.scale);
  }

  get cols() {
    return Math.floor(this.#lines[0].length / this.scale);
  }

  get cells() {
    return Array.from({ length: this.rows * this.cols }, (_, index) => cellOf(this, index));
  }

  get picture() {
    const under = this.cells.flatMap((cell) =>
      this.#spotAt(cell).under.map((char) => [cell.row, cell.col, char]),
    );
    return { rows: this.#lines.map((line) => line.map(({ char }) => char).join("")), under };
  }

  // A character that the palette lacks is drawn as itself.
  brush(char) {
    if (!this.#brushes.has(char)) {
      const layer = Math.max(...this.palette.brushes.map((brush) => brush.layer));
      const look = { shape: layer ? "tile" : "plate", glyph: char };
      this.#brushes.set(char, { char, layer, look });
    }
    return this.#brushes.get(char);
  }

  stackAt(cell) {
    const { char, under } = this.#spotAt(cell);
    const stack = [this.palette.empty];
    for (const each of [...this.#meaning(char), ...under]) stack[this.brush(each).layer] = each;
    return stack;
  }

  setStack(cell, stack) {
    const { legend, empty } = this.palette;
    const chars = stack.filter(Boolean);
    const isMeant = (key) => chars.length > 1 && legend[key].join("") === chars.join("");
    const char = Object.keys(legend).find(isMeant) ?? chars.at(-1);
    const implied = legend[char] ?? [empty, char];
    const under = chars.filter((each) => !implied.includes(each));
    this.#lines[cell.row * this.scale - 1][cell.col * this.scale - 1] = { char, under };
  }

  // Bare floor and walls replace all that a cell holds; anything else replaces its own layer.
  paint(cell, char) {
    for (const each of this.#meaning(char)) {
      const brush = this.brush(each);
      if (brush.is_single) this.#removeAll(each);
      const isBare = each === this.palette.empty;
      if (isBare && this.#meaning(char).length > 1) continue;
      const stack = brush.is_wall || isBare ? [] : this.stackAt(cell);
      if (stack[0] && this.brush(stack[0]).is_wall) stack[0] = this.palette.empty;
      stack[brush.layer] = each;
      this.setStack(cell, stack);
    }
  }

  // Carries a stroke on to a neighbour. The head of a chain leaves its body behind.
  extend(from, to, char) {
    const heading = headingTo(from, to);
    const body = this.palette.brushes.find(({ look }) => look.link?.heading === heading);
    const isChain = body && this.brush(char).look.shape === "snake" && !this.brush(char).look.link;
    if (!isChain) return this.paint(to, char);
    const isSnake = (each) => this.brush(each).look.shape === "snake";
    if (!this.stackAt(from).includes(char) || this.stackAt(to).some(isSnake)) return;
    this.paint(from, body.char);
    this.paint(to, char);
  }

  hasThinWall(cell, heading) {
    return this.#sideOf(cell, heading).char !== " ";
  }

  setThinWall(cell, heading, isWall) {
    this.#sideOf(cell, heading).char = isWall ? "#" : " ";
  }

  // Adds or removes a row or column at one side, and inside the wall if there is one all along it.
  resize(heading, change) {
    const isColumn = HEADINGS[heading].col !== 0;
    const lines = isColumn ? transposed(this.#lines) : this.#lines;
    const isLast = "RD".includes(heading);
    if (isLast) lines.reverse();
    const isWall = ({ char }) => this.brush(char).is_wall;
    const at = this.scale === 2 || (lines.length > 2 && lines[0].every(isWall)) ? 1 : 0;
    if (change > 0) lines.splice(at, 0, ...this.#linesBeside(lines[at]));
    else if (lines.length > 1 + 2 * at) lines.splice(at, this.scale);
    if (isLast) lines.reverse();
    this.#lines = isColumn ? transposed(lines) : lines;
  }

  // Leaves the walls at the edge, and whatever a level has just one of.
  clear() {
    const { empty } = this.palette;
    for (const cell of this.cells) {
      const inward = ORTHOGONAL.filter((heading) => isOn(this, along(cell, heading, 1)));
      const stays = (char) =>
        this.brush(char).is_single || (this.brush(char).is_wall && inward.length < 4);
      const [floor, ...pieces] = this.stackAt(cell);
      this.setStack(cell, [stays(floor) ? floor : empty, ...pieces.filter(Boolean).filter(stays)]);
      for (const heading of this.scale === 2 ? inward : []) this.setThinWall(cell, heading, false);
    }
  }

  #linesBeside(line) {
    const { empty } = this.palette;
    const isEnd = (index) => index === 0 || index === line.length - 1;
    const fresh = (pick) => line.map(({ char }, index) => spot(pick(char, index)));
    if (this.scale === 1) {
      return [fresh((char, index) => (isEnd(index) && this.brush(char).is_wall ? char : empty))];
    }
    const between = (char, index) => (isEnd(index) ? char : " ");
    return [
      fresh((char, index) => (index % 2 ? empty : between(char, index))),
      fresh((_, index) => (index % 2 ? " " : "+")),
    ];
  }

  #meaning(char) {
    return this.palette.legend[char] ?? [char];
  }

  #spotAt({ row, col }) {
    return this.#lines[row * this.scale - 1][col * this.scale - 1];
  }

  #sideOf(cell, heading) {
    return this.#spotAt(along(cell, heading, 0.5));
  }

  #removeAll(char) {
    const { layer } = this.brush(char);
    const found = this.cells.filter((cell) => this.stackAt(cell)[layer] === char);
    for (const cell of found) {
      this.setStack(cell, this.stackAt(cell).with(layer, layer ? undefined : this.palette.empty));
      const isBody = (heading) => {
        const behind = along(cell, heading, -1);
        const held = layer > 0 && isOn(this, behind) && this.stackAt(behind)[layer];
        return held && this.brush(held).look.link?.heading === heading;
      };
      found.push(...ORTHOGONAL.filter(isBody).map((heading) => along(cell, heading, -1)));
    }
  }
}
