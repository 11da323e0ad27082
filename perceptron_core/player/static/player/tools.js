// The buttons that say what a click in the plane does.

/** @import { Tool } from "../types.js" */
import { element, part } from "../common/dom.js";

export class Tools {
  #box;
  /** @type {Tool[]} */
  #tools = [];
  #chosen = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#box = part(root, "tools");
  }

  /** @returns {Tool | undefined} */
  get current() {
    return this.#tools.find(({ label }) => label === this.#chosen) ?? this.#tools[0];
  }

  /**
   * @param {Tool[]} offered
   * @param {boolean} locked Then only those are kept that leave the points alone.
   */
  load(offered, locked) {
    const tools = offered.filter(({ id }) => !locked || id === "pick" || id === "guess");
    if (JSON.stringify(tools) === JSON.stringify(this.#tools)) return;
    this.#tools = tools;
    this.#box.replaceChildren(...tools.map((tool) => this.#button(tool)));
    this.#show();
  }

  /** @param {Tool} tool */
  #button({ label, name = label, hint, mark }) {
    const marks = mark ? [element("i", { "data-mark": mark })] : [];
    const made = element("button", { "aria-label": name, title: hint }, ...marks, label);
    made.addEventListener("click", () => {
      this.#chosen = label;
      this.#show();
    });
    return made;
  }

  #show() {
    this.#tools.forEach((tool, i) => {
      this.#box.children[i].ariaPressed = String(tool === this.current);
    });
  }
}
