// The rounded outline of any set of cells.
import { HEADINGS, coordinatesOf, minus, plus } from "./grid.js";

const CLOCKWISE = [..."RDLU"].map((heading) => HEADINGS[heading]);

// The data of an SVG path that keeps `inset` from the cells' outer edges.
export function outlineOf(cells, inset, radius) {
  const name = ({ row, col }) => `${row} ${col}`;
  const [inside, walked] = [new Set(cells.map(name)), new Set()];
  const has = (cell) => inside.has(name(cell));
  const outward = (way) => CLOCKWISE[(way + 3) % 4];

  // Follows the edge with the cells on its right, and rounds each corner.
  const loopFrom = (cell, way) => {
    let data = "";
    while (!walked.has(`${name(cell)} ${way}`)) {
      walked.add(`${name(cell)} ${way}`);
      const [step, out] = [CLOCKWISE[way], outward(way)];
      const ahead = plus(cell, step);
      const turn = !has(ahead) ? 1 : has(plus(ahead, out)) ? -1 : 0;
      const point = (forward, across) => {
        const at = (axis) => cell[axis] + (step[axis] * forward + out[axis] * across) / 100;
        return coordinatesOf({ row: at("row"), col: at("col") });
      };
      const [reach, side] = [50 - turn * inset, 50 - inset];
      const curve = `Q${point(reach, side)} ${point(reach, side - turn * radius)}`;
      if (turn) data += `${data ? "L" : "M"}${point(reach - radius, side)}${curve}`;
      [cell, way] = [turn > 0 ? cell : turn < 0 ? plus(ahead, out) : ahead, (way + turn + 4) % 4];
    }
    return data && `${data}z`;
  };
  const tops = cells.filter((cell) => !has(minus(cell, HEADINGS.D)));
  return tops.map((cell) => loopFrom(cell, 0)).join("");
}
