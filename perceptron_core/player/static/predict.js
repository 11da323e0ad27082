// Predict mode: the user says what comes next, and it is compared with the next frame from Python.

/** @import { Timeline } from "./timeline.js" */
import { part } from "./dom.js";
import { wrongRows } from "./points.js";

export class Predictor {
  #timeline;
  #reveal;
  #input;
  #verdict;
  #tally = { right: 0, tried: 0 };
  /** The step whose sequel the verdict is about. */
  #judged = -1;

  /**
   * @param {HTMLElement} root
   * @param {Timeline} timeline
   * @param {() => void} reveal Go on to the next update.
   */
  constructor(root, timeline, reveal) {
    this.#timeline = timeline;
    this.#reveal = reveal;
    this.#input = /** @type {HTMLInputElement} */ (part(root, "guess"));
    this.#verdict = part(root, "verdict");
    part(root, "predict-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#typed(this.#input.value);
    });
  }

  /** Drop a verdict that is about another step. */
  show() {
    if (this.#timeline.step !== this.#judged) this.#verdict.replaceChildren();
  }

  /** @param {number} row */
  point(row) {
    const { now, next } = this.#frames;
    if (!now || !next) return this.#ended();
    const why = wrongRows(now)(row)
      ? "is wrong too, but the order reaches another first"
      : "is right at present, so it causes no update";
    this.#judge(row === next.cause, `Point ${row + 1} ${why}.`);
  }

  /** @param {string} text */
  #typed(text) {
    const { now, next } = this.#frames;
    if (!now || !next) return this.#ended();
    const words = text.replaceAll("−", "-").match(/[^\s,;()[\]]+/g) ?? [];
    const numbers = words.map((word) =>
      word
        .split("/")
        .map(Number)
        .reduce((a, b) => a / b),
    );
    const { weights, slack } = next;
    const isRow = numbers.length === 1 && Number.isInteger(numbers[0]) && weights.length > 1;
    if (isRow && numbers[0] >= 1 && numbers[0] <= this.#timeline.points)
      return this.point(numbers[0] - 1);
    if (numbers.length !== weights.length || !numbers.every(Number.isFinite)) {
      return this.#say(
        `Type a point's number, or ${weights.length} weights with commas between.`,
        "",
      );
    }
    const off = weights.flatMap((w, i) =>
      Math.abs(w - numbers[i]) > slack + 1e-12 * Math.abs(w) ? i + 1 : [],
    );
    this.#judge(!off.length, `Look again at entry ${off.join(" and ")}.`);
  }

  get #frames() {
    const { frames, step } = this.#timeline;
    return { now: frames.get(step), next: frames.get(step + 1) };
  }

  #ended() {
    if (this.#timeline.step === this.#timeline.total) this.#say("The run has no more updates.", "");
  }

  /**
   * @param {boolean} isRight
   * @param {string} otherwise
   */
  #judge(isRight, otherwise) {
    this.#tally.tried++;
    if (!isRight) return this.#say(`Not so. ${otherwise} Try again, or press Step.`, "wrong");
    this.#tally.right++;
    this.#input.value = "";
    this.#reveal();
    this.#say(`Right: ${this.#tally.right} of ${this.#tally.tried} guesses.`, "right");
  }

  /**
   * @param {string} text
   * @param {string} tone
   */
  #say(text, tone) {
    this.#judged = this.#timeline.step;
    this.#verdict.textContent = text;
    this.#verdict.dataset.tone = tone;
  }
}
