// Turns the paths of one move into keyframes. All pieces share a clock, so none passes another.
import { apart, sameCell, translation } from "./grid.js";

// Shrinking away, or growing back, takes as long as gliding so many cells.
const SHRINKING = 1.2;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function posesOf({ points, vanishes, appears }) {
  const poses = [{ cell: points[0], scale: appears ? 0 : 1, time: 0 }];
  const add = (cell, scale, takes) => poses.push({ cell, scale, time: poses.at(-1).time + takes });
  if (appears) add(points[0], 1, SHRINKING);
  for (const point of points.slice(1)) {
    const { cell } = poses.at(-1);
    if (point.jumps) add(cell, 0, SHRINKING);
    if (point.jumps) add(point, 0, 0);
    add(point, 1, point.jumps ? SHRINKING : point.waits ? 1 : apart(cell, point));
  }
  if (vanishes) add(points.at(-1), 0, 2 * SHRINKING);
  return poses;
}

export class Motion {
  constructor(paths) {
    this.poses = paths.map(posesOf);
    this.length = Math.max(1, ...this.poses.map((poses) => poses.at(-1).time));
    this.milliseconds = Math.min(40 + 90 * Math.sqrt(this.length) + 22 * this.length, 2500);
  }

  // For one of the paths.
  keyframes(index) {
    const frames = this.poses[index].map(({ cell, scale, time }) => ({
      transform: `${translation(cell)} scale(${scale})`,
      offset: time / this.length,
    }));
    return [...frames, { ...frames.at(-1), offset: 1 }];
  }

  // The share of the time after which a piece first reaches a cell, if one does.
  arrival(cell) {
    const times = this.poses.flatMap((poses) =>
      poses.slice(1).flatMap((to, index) => {
        const from = poses[index];
        const detour = apart(from.cell, cell) + apart(cell, to.cell) - apart(from.cell, to.cell);
        const passes = to.scale && from.scale ? detour < 1e-9 : sameCell(to.cell, cell);
        return passes ? Math.min(from.time + apart(from.cell, cell), to.time) : [];
      }),
    );
    return times.length ? Math.min(...times) / this.length : undefined;
  }
}
