// One Plotly figure on the page. Every call to Plotly is here, and all are to its public API.

/** @import { Figure, Shape } from "./types.js" */

const CONFIG = { staticPlot: true, typesetMath: false };
const AT_ONCE = {
  mode: "immediate",
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
};

export class Chart {
  #element;
  /** @type {string[]} */
  #names = [];

  /** @param {HTMLElement} element Its parent's size is the chart's. */
  constructor(element) {
    this.#element = element;
  }

  /**
   * Draw the figure, with some of its named traces filled in.
   * @param {Figure} figure
   * @param {Record<string, Shape>} shapes
   * @param {object} layout Changes to the figure's layout.
   */
  draw(figure, shapes, layout = {}) {
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.#element.parentElement ?? {};
    if (!width || !height) return;
    this.#names = figure.data.map(({ name }) => name);
    const data = figure.data.map((trace) => ({ ...trace, ...shapes[trace.name] }));
    const sized = structuredClone({ ...figure.layout, ...layout, width, height });
    Plotly.react(this.#element, data, sized, CONFIG);
  }

  /**
   * Move named traces, leaving the axes and everything else as they are.
   * @param {Record<string, Shape>} shapes
   */
  move(shapes) {
    if (!this.#names.length) return;
    const traces = Object.keys(shapes).map((name) => this.#names.indexOf(name));
    // Plotly rejects the promise of an animation that a later one overtakes.
    Plotly.animate(this.#element, { data: Object.values(shapes), traces }, AT_ONCE).catch(() => {});
  }

  destroy() {
    this.#names = [];
    Plotly.purge(this.#element);
  }
}
