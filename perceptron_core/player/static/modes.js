// The ways to watch a run: predicting it, in slow motion, and presented to a hall.

import { button, part } from "./dom.js";

const PRESENTING = "lab-presenting";
const page = document.documentElement;

export class Modes {
  predict = false;
  slow = false;
  #root;
  #changed;

  /**
   * @param {HTMLElement} root
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(root, changed, signal) {
    this.#root = root;
    this.#changed = changed;
    // Slow motion would give a prediction away, so each turns the other off.
    button(root, "predict", () => this.#choose(this.predict ? "" : "predict"));
    button(root, "slow", () => this.#choose(this.slow ? "" : "slow"));
    button(root, "present", () => this.present(!this.presenting));
    button(root, "help", () => this.help());
    const left = () => !document.fullscreenElement && this.present(false);
    document.addEventListener("fullscreenchange", left, { signal });
    const escaped = (/** @type {KeyboardEvent} */ { key }) =>
      key === "Escape" && !root.querySelector("dialog[open]") && this.present(false);
    document.addEventListener("keydown", escaped, { signal });
    this.#show();
  }

  get presenting() {
    return page.classList.contains(PRESENTING);
  }

  /** @param {string} mode "predict", "slow", or neither. */
  set(mode) {
    [this.predict, this.slow] = [mode === "predict", mode === "slow"];
    this.#show();
  }

  /** @param {boolean} on */
  present(on) {
    if (on === this.presenting) return;
    page.classList.toggle(PRESENTING, on);
    // A frame may not be allowed the full screen, and then the window must do.
    if (on) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.#show();
    this.#changed();
  }

  help() {
    /** @type {HTMLDialogElement} */ (part(this.#root, "keys")).showModal();
  }

  /** @param {string} mode */
  #choose(mode) {
    this.set(mode);
    this.#changed();
  }

  #show() {
    const states = { predict: this.predict, slow: this.slow, present: this.presenting };
    for (const [name, on] of Object.entries(states))
      part(this.#root, name).ariaPressed = String(on);
    this.#root.classList.toggle("lab-predicting", this.predict);
  }
}
