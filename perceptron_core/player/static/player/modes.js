// The ways to watch a run: predicting it, in slow motion, and presented on a projector.

/** @import { Mode } from "../types.js" */
/** @import { Timeline } from "./timeline.js" */
import { button, part } from "../common/dom.js";

const PRESENTING = "lab-presenting";
const page = document.documentElement;

export class Modes {
  #root;
  #timeline;
  #changed;

  /**
   * @param {HTMLElement} root
   * @param {Timeline} timeline
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(root, timeline, changed, signal) {
    this.#timeline = timeline;
    this.#root = root;
    this.#changed = changed;
    // Slow motion would give a prediction away, so each turns the other off.
    button(root, "predict", () => this.#toggle("predict"));
    button(root, "slow", () => this.#toggle("slow"));
    button(root, "present", () => this.present(!this.presenting));
    button(root, "help", () => this.help());
    const left = () => !document.fullscreenElement && this.present(false);
    document.addEventListener("fullscreenchange", left, { signal });
    const escaped = (/** @type {KeyboardEvent} */ { key }) =>
      key === "Escape" && !root.querySelector("dialog[open]") && this.present(false);
    document.addEventListener("keydown", escaped, { signal });
  }

  get presenting() {
    return page.classList.contains(PRESENTING);
  }

  get predict() {
    return this.#timeline.mode === "predict";
  }

  /** @param {boolean} on */
  present(on) {
    if (on === this.presenting) return;
    page.classList.toggle(PRESENTING, on);
    // A frame may not be allowed the full screen, and then the window must do.
    if (on) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.#changed();
  }

  help() {
    /** @type {HTMLDialogElement} */ (part(this.#root, "keys")).showModal();
  }

  /** @param {Mode} mode */
  #toggle(mode) {
    this.#timeline.mode = this.#timeline.mode === mode ? "" : mode;
    this.#changed();
  }

  show() {
    const slow = this.#timeline.mode === "slow";
    const states = { predict: this.predict, slow, present: this.presenting };
    for (const [name, on] of Object.entries(states))
      part(this.#root, name).ariaPressed = String(on);
    this.#root.classList.toggle("lab-predicting", this.predict);
  }
}
