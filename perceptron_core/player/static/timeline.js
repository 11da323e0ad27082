// The user's place in a run, and the frames that have arrived for it.

/** @import { Frame, Reply } from "./types.js" */

/** More frames are fetched when one this near to the present step is missing. */
const REACH = 64;
const SLOW_REACH = 3;
const MOST_KEPT = 2000;

export class Timeline {
  sheet = "";
  total = 0;
  points = 0;
  /** "predict", "slow" or neither. */
  mode = "";
  /** @type {Map<number, Frame>} */
  frames = new Map();
  #run = "";
  #cue = 0;
  /** The step that the user chose. It outlasts an edit that makes the run shorter for a while. */
  #chosen = 0;
  #atEnd = false;
  /** In slow motion, how many of the step's beats have gone by. */
  #beat = 0;

  get step() {
    return this.#atEnd ? this.total : Math.min(this.#chosen, this.total);
  }

  /** The frame for the step, or for its present beat. @returns {Frame | undefined} */
  get frame() {
    const [frame, beat] = [this.frames.get(this.step), this.#beatNow];
    if (!frame || !beat) return frame;
    const [visited, sentence] = this.#beats[beat - 1];
    const plane = frame.plane && { ...frame.plane, ghost: null };
    return { ...frame, beat, visited, sentence, plane, cause: null };
  }

  get atStart() {
    return this.step === 0 && this.#beatNow === 0;
  }

  get finished() {
    return this.step === this.total && this.#beatNow === this.#beats.length;
  }

  /** Whether what comes next has arrived. */
  get canGoOn() {
    if (this.mode === "slow" && !this.frames.get(this.step)?.beats) return false;
    return this.#beatNow < this.#beats.length || this.frames.has(this.step + 1);
  }

  /** The place in the form that Python takes, where null is the end. */
  get where() {
    const step = this.#atEnd ? null : this.#chosen;
    return { sheet: this.sheet, cue: this.#cue, step, slow: this.mode === "slow" };
  }

  /** @param {number} step Past the end is past the last beat too. */
  go(step, beat = step > this.total ? Infinity : 0) {
    this.#chosen = Math.max(0, Math.min(step, this.total));
    this.#atEnd = this.total > 0 && this.#chosen === this.total;
    this.#beat = beat;
  }

  /** @param {1 | -1} way One update on or back; in slow motion, one beat. */
  move(way) {
    const beat = this.#beatNow + way;
    if (this.mode === "slow" && way > 0 && !this.canGoOn) return;
    if (beat >= 0 && beat <= this.#beats.length) this.#beat = beat;
    else if (this.step + way >= 0)
      this.go(this.step + way, way < 0 || this.finished ? Infinity : 0);
    if (this.mode !== "slow") this.#beat = 0;
  }

  /** @param {Reply} reply */
  receive({ sheet, cue, view, frames }) {
    if (view.id !== this.#run) this.frames.clear();
    this.#run = view.id;
    this.total = view.total;
    this.points = view.points;
    if (sheet !== this.sheet) this.go(0);
    if (cue.number !== this.#cue) this.go(cue.step);
    this.sheet = sheet;
    this.#cue = cue.number;
    if (this.frames.size > MOST_KEPT && frames.length <= view.total) {
      for (const step of this.frames.keys()) {
        if (Math.abs(step - this.step) > MOST_KEPT / 4) this.frames.delete(step);
      }
    }
    for (const frame of frames)
      this.frames.set(frame.step, { ...this.frames.get(frame.step), ...frame });
  }

  /** Leave the end behind, because the run is about to grow. */
  holdStep() {
    this.#chosen = this.step;
    this.#atEnd = false;
  }

  get runningLow() {
    const last = Math.min(this.step + REACH, this.total);
    for (let step = Math.max(0, this.step - REACH); step <= last; step++) {
      const needsBeats = this.mode === "slow" && Math.abs(step - this.step) <= SLOW_REACH;
      const frame = this.frames.get(step);
      if (!frame || (needsBeats && !frame.beats)) return true;
    }
    return false;
  }

  get #beats() {
    return (this.mode === "slow" && this.frames.get(this.step)?.beats) || [];
  }

  get #beatNow() {
    return Math.min(this.#beat, this.#beats.length);
  }
}
