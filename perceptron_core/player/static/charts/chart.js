// One Plotly figure on the page. Every call to Plotly is here.

/** @import { Figure, PlotElement, Shape } from "../types.js" */

/**
 * What a figure that answers the pointer does. Each is given the `customdata` of a point.
 * @typedef {object} Handlers
 * @property {(number: number) => void} [onClick]
 * @property {(number: number | null) => void} [onHover]
 */

const HOVER_MS = 80;

/** @param {number} duration */
const timing = (duration) => ({
  mode: "immediate",
  transition: { duration, easing: "quad-out" },
  frame: { duration, redraw: false },
});

/**
 * Plotly hides a trace with no points, and an animation of hidden traces alone wipes the chart.
 * @template {Shape} Trace
 * @param {Trace} trace
 * @returns {Trace}
 */
function neverEmpty(trace) {
  return trace.x?.length === 0 && !trace.z ? { ...trace, x: [null], y: [null] } : trace;
}

/**
 * Write a solid figure's present camera into a layout. Plotly does so itself only for a mouse, and
 * only into the first layout that it was given. No other private field of Plotly's is used.
 * @param {PlotElement} element
 * @param {Figure["layout"]} layout
 */
function keepCamera(element, { scene }) {
  const camera = element._fullLayout?.scene?._scene?.getCamera();
  if (scene && camera) scene.camera = camera;
}

export class Chart {
  #element;
  #handlers;
  /** Every trace, with its latest points. @type {Figure["data"]} */
  #traces = [];
  /** The traces that Plotly has. Each slows every move, so one is left out until it has points. */
  #names = new Set();
  /** Only a figure of plain scatter traces can be moved with no redraw. */
  #light = true;
  /** Moves that Plotly has not yet drawn. @type {Record<string, Shape>} */
  #waiting = {};
  /** Plotly lets only a slide overtake a slide. After any other change it would end as it meant. */
  #sliding = false;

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
    return this.#traces.length ? { data, layout } : null;
  }

  /** Whether it was drawn at the size that it now has. */
  get fits() {
    const [drawn, room] = [this.figure?.layout, this.#element.parentElement];
    return drawn?.width === room?.clientWidth && drawn?.height === room?.clientHeight;
  }

  /**
   * Draw the figure, with some of its named traces filled in.
   * @param {Figure} figure
   * @param {Record<string, Shape>} shapes
   * @param {{xaxis?: object, yaxis?: object}} axes Changes to the figure's axes.
   */
  draw(figure, shapes, axes = {}) {
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.#element.parentElement ?? {};
    if (!width || !height) return;
    const isNew = !this.#traces.length;
    this.#traces = figure.data.map((trace) => ({ ...trace, ...shapes[trace.name] }));
    this.#light = figure.data.every(({ type }) => type === "scatter");
    this.#names = new Set();
    const sized = structuredClone({ ...figure.layout, width, height });
    for (const name of /** @type {const} */ (["xaxis", "yaxis"])) {
      if (axes[name]) sized[name] = { ...sized[name], ...axes[name] };
    }
    this.#plot(sized);
    if (isNew && this.#handlers) this.#listen(this.#handlers);
  }

  /**
   * Move named traces, leaving the axes and everything else as they are.
   * @param {Record<string, Shape>} shapes
   * @param {number} slideMs How long each of their points takes to slide to its new place.
   */
  move(shapes, slideMs = 0) {
    const changed = this.#traces.filter(({ name }) => name in shapes);
    for (const trace of changed) Object.assign(trace, shapes[trace.name]);
    const seen = changed.filter(({ name, x }) => x.length || this.#names.has(name));
    if (!seen.length) return;
    if (seen.some(({ name }) => !this.#names.has(name)) || (this.#sliding && !slideMs)) {
      return this.#plot(this.#element.layout);
    }
    // An animation that a later one overtakes is dropped, so the later one repeats its changes.
    const waiting = { ...this.#waiting, ...shapes };
    const drawn = this.#element.data.map(({ name }) => name);
    const traces = drawn.flatMap((name, index) => (name in waiting ? [index] : []));
    const data = traces.map((index) => neverEmpty(waiting[drawn[index]]));
    if (this.#light) {
      this.#waiting = waiting;
      this.#sliding = slideMs > 0;
      const done = () => {
        if (this.#waiting === waiting) [this.#waiting, this.#sliding] = [{}, false];
      };
      Plotly.animate(this.#element, { data, traces }, timing(slideMs)).then(done, () => {});
    } else {
      const column = (/** @type {"x" | "y" | "z"} */ axis) => data.map((shape) => shape[axis]);
      keepCamera(this.#element, this.#element.layout);
      Plotly.restyle(this.#element, { x: column("x"), y: column("y"), z: column("z") }, traces);
    }
  }

  destroy() {
    this.#traces = [];
    Plotly.purge(this.#element);
    this.#element.className = "";
  }

  /** @param {Figure["layout"]} layout */
  #plot(layout) {
    const data = this.#traces.filter(
      ({ name, x }, index) => !index || !this.#light || x.length || this.#names.has(name),
    );
    this.#names = new Set(data.map(({ name }) => name));
    if (this.#sliding) Plotly.purge(this.#element);
    [this.#waiting, this.#sliding] = [{}, false];
    keepCamera(this.#element, layout);
    const config = { staticPlot: !this.#handlers, displayModeBar: false, typesetMath: false };
    const copies = data.map((trace) => neverEmpty({ ...trace }));
    Plotly.react(this.#element, copies, layout, config);
  }

  /** @param {Handlers} handlers */
  #listen({ onClick, onHover }) {
    this.#element.on("plotly_click", ({ points }) => {
      if (typeof points[0]?.customdata === "number") onClick?.(points[0].customdata);
    });
    if (!onHover) return;
    // A solid figure reports a hover in the middle of painting, when it cannot be changed. A change
    // while it is being turned would put its camera back.
    let timer = 0;
    this.#element.on("plotly_hover", ({ points: [point] }) => {
      if (timer) return;
      timer = setTimeout(() => {
        timer = 0;
        const isResting = this.#element.matches(":hover:not(:active)");
        if (isResting && this.#traces.length) onHover(point?.customdata ?? null);
      }, HOVER_MS);
    });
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
  const paper = getComputedStyle(document.querySelector(".lab, .lab-figure") ?? document.body);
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
