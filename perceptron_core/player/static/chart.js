// One Plotly figure on the page. Every call to Plotly is here, and all are to its public API.

/** @import { Figure, PlotElement, Shape } from "./types.js" */

/**
 * What a figure that answers the pointer does. Each is given the `customdata` of a point.
 * @typedef {object} Handlers
 * @property {(number: number) => void} [onClick]
 * @property {(number: number | null) => void} [onHover]
 */

const AT_ONCE = {
  mode: "immediate",
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
};

export class Chart {
  #element;
  #handlers;
  /** @type {string[]} */
  #names = [];
  /** Only plain scatter traces can be moved with no redraw. @type {boolean[]} */
  #light = [];

  /**
   * @param {HTMLElement} element Its parent's size is the chart's.
   * @param {Handlers | null} handlers
   */
  constructor(element, handlers = null) {
    this.#element = /** @type {PlotElement} */ (element);
    this.#handlers = handlers;
  }

  /** The figure as it now stands, or null before it is drawn. */
  get figure() {
    const { data, layout } = this.#element;
    return this.#names.length ? { data, layout } : null;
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
    const isNew = !this.#names.length;
    this.#names = figure.data.map(({ name }) => name);
    this.#light = figure.data.map(({ type }) => type === "scatter");
    const data = figure.data.map((trace) => ({ ...trace, ...shapes[trace.name] }));
    const sized = structuredClone({ ...figure.layout, ...layout, width, height });
    const config = { staticPlot: !this.#handlers, displayModeBar: false, typesetMath: false };
    Plotly.react(this.#element, data, sized, config);
    if (isNew && this.#handlers) this.#listen(this.#handlers);
  }

  /**
   * Move named traces, leaving the axes and everything else as they are.
   * @param {Record<string, Shape>} shapes
   */
  move(shapes) {
    const moved = Object.entries(shapes).filter(([name]) => this.#names.includes(name));
    if (!moved.length) return;
    const traces = moved.map(([name]) => this.#names.indexOf(name));
    const data = moved.map(([, shape]) => shape);
    if (traces.every((index) => this.#light[index])) {
      // Plotly rejects the promise of an animation that a later one overtakes.
      Plotly.animate(this.#element, { data, traces }, AT_ONCE).catch(() => {});
    } else {
      const column = (/** @type {"x" | "y" | "z"} */ axis) => data.map((shape) => shape[axis]);
      Plotly.restyle(this.#element, { x: column("x"), y: column("y"), z: column("z") }, traces);
    }
  }

  destroy() {
    this.#names = [];
    Plotly.purge(this.#element);
  }

  /** @param {Handlers} handlers */
  #listen({ onClick, onHover }) {
    this.#element.on("plotly_click", ({ points }) => {
      if (typeof points[0]?.customdata === "number") onClick?.(points[0].customdata);
    });
    this.#element.on("plotly_hover", ({ points }) => onHover?.(points[0]?.customdata ?? null));
    this.#element.on("plotly_unhover", () => onHover?.(null));
  }
}

/**
 * Download stacked charts as one image, on the page's own background. The first gives the axes.
 * @param {Chart[]} charts
 * @param {string} filename
 * @param {string} format
 * @param {string} title
 */
export function saveImage(charts, filename, format, title = "") {
  const figures = charts.flatMap((chart) => chart.figure ?? []);
  if (!figures.length) return;
  const { width, height, margin, ...rest } = figures[0].layout;
  const paper = getComputedStyle(document.querySelector(".lab, .lab-still") ?? document.body);
  const room = title ? 30 : 0;
  const layout = {
    ...rest,
    title: { text: title, font: { size: 15 } },
    margin: { ...margin, t: margin.t + room },
    paper_bgcolor: paper.getPropertyValue("--lab-paper"),
  };
  const data = figures.flatMap((figure) => figure.data);
  const size = { width, height: Number(height) + room, scale: format === "png" ? 2 : 1 };
  Plotly.downloadImage(structuredClone({ data, layout }), { format, filename, ...size });
}
