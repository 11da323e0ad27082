// The user's place in a run, and the frames that have arrived for it.

/** @import { Frame, Reply } from "./types.js" */

/** More frames are fetched when one this near to the present step is missing. */
const REACH = 64;
const MOST_KEPT = 2000;

export class Timeline {
  sheet = "";
  total = 0;
  /** @type {Map<number, Frame>} */
  frames = new Map();
  #run = "";
  #cue = 0;
  /** The step that the user chose. It outlasts an edit that makes the run shorter for a while. */
  #chosen = 0;
  #atEnd = false;

  get step() {
    return this.#atEnd ? this.total : Math.min(this.#chosen, this.total);
  }

  /** The place in the form that Python takes, where null is the end. */
  get where() {
    return { sheet: this.sheet, cue: this.#cue, step: this.#atEnd ? null : this.#chosen };
  }

  /** @param {number} step */
  go(step) {
    this.#chosen = Math.max(0, Math.min(step, this.total));
    this.#atEnd = this.total > 0 && this.#chosen === this.total;
  }

  /** @param {Reply} reply */
  receive({ sheet, cue, view, frames }) {
    if (view.id !== this.#run) this.frames.clear();
    this.#run = view.id;
    this.total = view.total;
    if (sheet !== this.sheet) this.go(0);
    if (cue.number !== this.#cue) this.go(cue.step);
    this.sheet = sheet;
    this.#cue = cue.number;
    if (this.frames.size > MOST_KEPT) {
      for (const step of this.frames.keys()) {
        if (Math.abs(step - this.step) > MOST_KEPT / 4) this.frames.delete(step);
      }
    }
    for (const frame of frames) this.frames.set(frame.step, frame);
  }

  /** Leave the end behind, because the run is about to grow. */
  holdStep() {
    this.#chosen = this.step;
    this.#atEnd = false;
  }

  get runningLow() {
    const last = Math.min(this.step + REACH, this.total);
    for (let step = Math.max(0, this.step - REACH); step <= last; step++) {
      if (!this.frames.has(step)) return true;
    }
    return false;
  }
}
