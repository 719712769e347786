// Plays a timeline: { length, show(step, speed), tell(step) }, with steps from 0 to its length.
// `show` returns the milliseconds that its animation takes, and `tell` gives a notice.
import { byId, enable } from "./dom.js";
import { onKey } from "./keys.js";
import { notify } from "./notice.js";

const SPEEDS = [1, 3, 10, 0.5];

export class Replay {
  #step = 0;
  #timer;

  // `rest` is the milliseconds between steps.
  constructor(timeline, rest = 380) {
    this.timeline = timeline;
    this.rest = rest;
    const seek = (step) => {
      this.pause();
      this.#go(step);
    };
    const commands = {
      home: () => seek(0),
      end: () => seek(timeline.length),
      arrowleft: () => seek(this.#step - 1),
      arrowright: () => seek(this.#step + 1),
      " ": () => (this.#timer ? this.pause() : this.run()),
    };
    byId("rewind").onclick = commands.home;
    byId("back").onclick = commands.arrowleft;
    byId("forward").onclick = commands.arrowright;
    byId("run").onclick = commands[" "];
    byId("scrub").max = timeline.length;
    byId("scrub").oninput = () => seek(byId("scrub").valueAsNumber);
    byId("speed").onclick = ({ target }) => {
      target.value = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
      target.textContent = `${target.value}×`;
      target.setAttribute("aria-label", `Speed: ${target.textContent}`);
    };
    onKey((key) => {
      commands[key]?.();
      return key in commands;
    });
    byId("help").textContent = "Space plays and pauses. The left and right arrow keys step.";
    byId("watching").hidden = false;
    byId("scrub").hidden = byId("transport").hidden = timeline.length === 0;
    seek(0);
  }

  run() {
    if (this.timeline.length === 0) return;
    const advance = () => {
      const takes = this.#go(this.#step + 1);
      if (this.#step === this.timeline.length) this.pause();
      else this.#timer = setTimeout(advance, takes + this.rest / this.#speed);
    };
    const rewinding = this.#step === this.timeline.length ? this.#go(0) : 0;
    this.#timer = setTimeout(advance, rewinding + this.rest / this.#speed);
    this.#showRunning(true);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#showRunning(false);
  }

  close() {
    this.pause();
    byId("watching").hidden = true;
  }

  get #speed() {
    return Number(byId("speed").value);
  }

  #showRunning(isRunning) {
    byId("run").setAttribute("aria-label", isRunning ? "Pause" : "Play");
    byId("run")
      .querySelector("use")
      .setAttribute("href", isRunning ? "#icon-pause" : "#icon-play");
    // A screen reader could not keep up with a running replay.
    byId("status").setAttribute("aria-live", isRunning ? "off" : "polite");
  }

  #go(wanted) {
    const step = Math.max(0, Math.min(wanted, this.timeline.length));
    this.#step = byId("scrub").value = step;
    enable(byId("rewind"), step > 0);
    enable(byId("back"), step > 0);
    enable(byId("forward"), step < this.timeline.length);
    notify(this.timeline.tell(step));
    return this.timeline.show(step, this.#speed);
  }
}
