// Draws the plane: three stacked charts that share one viewport.

/** @import { Edit, Line, PlaneFrame, PlaneView, Point, Position } from "./types.js" */
/** @import { Viewport } from "./viewport.js" */
import { Chart } from "./chart.js";
import { part } from "./dom.js";
import { between, PlacedLine, through } from "./geometry.js";
import { expectedPoints } from "./points.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Plane {
  /** @type {Point[]} */
  points = [];
  viewport;
  element;
  #charts;
  #note;
  /** @type {PlaneView | null} */
  #view = null;
  /** @type {PlaneFrame | null} */
  #frame = null;
  /** The line on screen, which lags the frame's while it glides. @type {Line} */
  #line = [0, 0, 0];
  #glide = 0;

  /**
   * @param {HTMLElement} root
   * @param {Viewport} viewport
   */
  constructor(root, viewport) {
    this.viewport = viewport;
    this.element = part(root, "plane");
    this.#note = part(root, "plane-note");
    const chart = (/** @type {string} */ name) => new Chart(part(root, name));
    this.#charts = { marks: chart("marks"), points: chart("points"), line: chart("line") };
  }

  /**
   * Draw another run.
   * @param {PlaneView | null} view
   * @param {PlaneFrame | null} frame
   * @param {Edit[]} pending
   */
  load(view, frame, pending) {
    this.#view = view;
    this.#frame = frame;
    this.points = view ? expectedPoints(view, pending) : [];
    this.draw();
  }

  /** Draw everything, after a change of run, size or viewport. */
  draw() {
    if (!this.#view) return;
    cancelAnimationFrame(this.#glide);
    this.#line = this.#frame?.line ?? [0, 0, 0];
    const { layers } = this.#view;
    const { l, r, t, b } = layers.line.layout.margin;
    this.viewport.width = this.element.clientWidth - l - r;
    this.viewport.height = this.element.clientHeight - t - b;
    if (this.viewport.width <= 0 || this.viewport.height <= 0) return;
    const [left, right, bottom, top] = this.viewport.visible;
    const shapes = {
      marks: this.#markShapes(),
      points: { ...this.#pointShapes(), ...this.#bandShapes() },
      line: { ...this.#lineShapes(), ...this.#stepShapes() },
    };
    for (const name of /** @type {const} */ (["marks", "points", "line"])) {
      const { xaxis, yaxis } = layers[name].layout;
      this.#charts[name].draw(layers[name], shapes[name], {
        xaxis: { ...xaxis, range: [left, right] },
        yaxis: { ...yaxis, range: [bottom, top] },
      });
    }
    this.#showNote();
  }

  /**
   * Show the points as they will be once Python has these edits.
   * @param {Edit[]} pending
   */
  expect(pending) {
    if (!this.#view) return;
    this.points = expectedPoints(this.#view, pending);
    this.#charts.points.move(this.#pointShapes());
  }

  /**
   * Show another step of the same run.
   * @param {PlaneFrame} frame
   * @param {number} glideMs
   */
  show(frame, glideMs) {
    cancelAnimationFrame(this.#glide);
    this.#frame = frame;
    this.#charts.marks.move(this.#markShapes());
    this.#showNote();
    const [from, began] = [this.#line, performance.now() - 16];
    const glide = (/** @type {object} */ also) => {
      const time = calm.matches || !glideMs ? 1 : (performance.now() - began) / glideMs;
      this.#line = time < 1 ? between(from, frame.line, time * (2 - time)) : frame.line;
      this.#charts.line.move({ ...this.#lineShapes(), ...also });
      if (time < 1) this.#glide = requestAnimationFrame(() => glide({}));
    };
    glide(this.#stepShapes());
  }

  fit() {
    if (this.#view) this.viewport.fit(this.#view.box);
    this.draw();
  }

  /**
   * Where a pointer is, in pixels from the top left corner of the axes.
   * @param {MouseEvent} event
   * @returns {Position}
   */
  pixels({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const { l = 0, t = 0 } = this.#view?.layers.line.layout.margin ?? {};
    return [clientX - left - l, clientY - top - t];
  }

  destroy() {
    cancelAnimationFrame(this.#glide);
    this.#view = null;
    for (const chart of Object.values(this.#charts)) chart.destroy();
  }

  /** @param {(point: Point) => boolean} test */
  #where(test) {
    return through(this.points.filter(test).map(({ at }) => at));
  }

  #pointShapes() {
    return {
      positive: this.#where(({ label }) => label > 0),
      negative: this.#where(({ label }) => label < 0),
    };
  }

  #markShapes() {
    const bits = atob(this.#frame?.wrong ?? "");
    const isSet = (/** @type {number} */ row) => bits.charCodeAt(row >> 3) & (128 >> (row & 7));
    return { wrong: this.#where(({ row }) => row !== null && isSet(row) > 0) };
  }

  #bandShapes() {
    const { line = null, halfWidth = 0 } = this.#view?.band ?? {};
    const placed = new PlacedLine(line, this.viewport);
    return { separator: placed.stroke, band: placed.strip(-halfWidth, halfWidth) };
  }

  #lineShapes() {
    const placed = new PlacedLine(this.#line, this.viewport);
    return {
      "positive side": placed.strip(0, Infinity),
      "negative side": placed.strip(-Infinity, 0),
      line: placed.stroke,
      arrow: placed.arrow,
      "arrow label": placed.arrowLabel,
    };
  }

  #stepShapes() {
    return {
      ghost: new PlacedLine(this.#frame?.ghost ?? null, this.viewport).stroke,
      cause: this.#where(({ row }) => row !== null && row === this.#frame?.cause),
    };
  }

  #showNote() {
    const frame = this.#frame;
    const isLine = frame && (frame.line[0] || frame.line[1]);
    const hidden = isLine && !new PlacedLine(frame.line, this.viewport).inView;
    this.#note.textContent = hidden ? "The line is out of view: zoom out" : (frame?.noLine ?? "");
  }
}
