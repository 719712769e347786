// Runs the page of a trace: a snake's game, or the solution or search of marbles or tiles.
import { byId, counted } from "./dom.js";
import { marblesFilm } from "./marbles.js";
import { remark } from "./notice.js";
import { Replay } from "./replay.js";
import { snakeFilm } from "./snake.js";
import { tilesFilm } from "./tiles.js";

const PUZZLES = {
  snake: { name: "Snake", open: snakeFilm, rest: 0 },
  marbles: { name: "Marbles", open: marblesFilm, rest: 500 },
  tiles: { name: "Tiles", open: tilesFilm, rest: 550 },
};

const trace = JSON.parse(byId("data").textContent);
const puzzle = PUZZLES[trace.puzzle];
const lastStep = trace.captions.length - 1;

byId("title").textContent = trace.title;
byId("name").textContent = puzzle.name;
byId("goal").textContent = trace.answer ? `The judge's answer is ${trace.answer}.` : "";
byId("board").setAttribute("aria-label", "Board");
if (!trace.isWhole)
  remark(`The run is longer: this page has its first ${counted(lastStep, "step")}.`);

const tellStep = (step) => ({
  headline: step === 0 ? "Start" : `Step ${step} of ${lastStep}`,
  detail: trace.captions[step],
});

new Replay({ length: lastStep, show: puzzle.open(trace), tell: tellStep }, puzzle.rest);
