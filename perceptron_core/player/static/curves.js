// The two charts beside the plane: each shows its whole run faintly, and the part so far in full.

/** @import { Figure, Frame, View } from "./types.js" */
import { Chart } from "./chart.js";

export class Curves {
  #panels;
  /** @type {Figure[]} */
  #figures = [];
  /** @type {Frame | null} */
  #frame = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#panels = [...root.querySelectorAll("figure")].map((panel) => ({
      caption: /** @type {HTMLElement} */ (panel.querySelector("figcaption")),
      chart: new Chart(/** @type {HTMLElement} */ (panel.querySelector(".lab-chart > div"))),
    }));
  }

  /**
   * @param {View["curves"]} curves
   * @param {Frame} frame
   */
  load(curves, frame) {
    this.#figures = curves.map(({ figure }) => figure);
    this.#panels.forEach(({ caption }, i) => {
      caption.dataset.meaning = caption.ariaDescription = curves[i].meaning;
      const names = this.#figures[i].data.map(({ name }) => name);
      caption.dataset.envelope = names.includes("floor") ? "floor" : "ceiling";
    });
    this.#read(frame);
    this.draw();
  }

  draw() {
    this.#figures.forEach((figure, i) => {
      this.#panels[i].chart.draw(figure, this.#shapes(i));
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#read(frame);
    this.#panels.forEach(({ chart }, i) => {
      chart.move(this.#shapes(i));
    });
  }

  destroy() {
    this.#figures = [];
    for (const { chart } of this.#panels) chart.destroy();
  }

  /** @param {Frame} frame */
  #read(frame) {
    this.#frame = frame;
    this.#panels.forEach(({ caption }, i) => {
      [caption.children[0].textContent, caption.children[1].textContent] = frame.readouts[i];
    });
  }

  /** @param {number} i */
  #shapes(i) {
    const { x = [], y = [] } = this.#figures[i].data.find(({ name }) => name === "whole run") ?? {};
    const [step, value] = [this.#frame?.step ?? 0, this.#frame?.values[i] ?? null];
    const past = x.filter((m) => m !== null && m < step).length;
    return {
      "so far": { x: [...x.slice(0, past), step], y: [...y.slice(0, past), value] },
      now: { x: [step], y: [value] },
    };
  }
}
