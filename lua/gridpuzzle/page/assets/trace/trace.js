// What the pages of traces share. Each puzzle's script, beside this one, draws its own steps.
import { byId, counted } from "../dom.js";
import { remark } from "../notice.js";
import { Replay } from "../replay.js";

// `open` is given the page's data, and returns the timeline's `show`.
export function replayTrace(name, open, rest) {
  const trace = JSON.parse(byId("data").textContent);
  const length = trace.captions.length - 1;
  byId("title").textContent = trace.title;
  byId("name").textContent = name;
  byId("goal").textContent = trace.answer ? `The judge's answer is ${trace.answer}.` : "";
  byId("board").setAttribute("aria-label", "Board");
  if (!trace.isWhole) {
    remark(`The run is longer: this page has its first ${counted(length, "step")}.`);
  }
  const tell = (step) => ({
    headline: step === 0 ? "Start" : `Step ${step} of ${length}`,
    detail: trace.captions[step],
  });
  new Replay({ length, show: open(trace), tell }, rest);
}
