// One chart beside the plane, with its caption. A frame moves its named traces.

import { element, onResize } from "../common/dom.js";
import { through } from "../plane/geometry.js";
import { wrongRows } from "../plane/points.js";
import { Viewport } from "../plane/viewport.js";
/** @import { Edit, Shown, PanelFrame, PanelView, Position, Shape } from "../types.js" */
import { Chart } from "./chart.js";
import { nearestWall, wallShape } from "./walls.js";

const GRIP_PX = 22;
const WALL_PX = 6;

/** @param {PanelView} view */
const isSolid = (view) => Boolean(view.figure.layout.scene);

export class Panel {
  #caption = element("figcaption", { tabindex: "0" }, element("b"), " ", element("span"));
  #box = element("div", { class: "lab-chart" }, element("div"));
  element = element("figure", {}, this.#caption, this.#box);
  /** @type {Chart | undefined} */
  chart;
  #viewport = new Viewport();
  #resizes = onResize(this.#box, () => this.chart?.fits || this.draw());
  /** In Predict, its axis `grows` with the step. @type {(PanelView & {grows?: boolean}) | undefined} */
  #view;
  /** @type {Record<string, Shape>} */
  #shapes = {};
  /** @type {number | null} */
  #lit = null;
  #step = 0;
  /** @type {{drag: number, at: Position} | null} */
  #drag = null;
  #edit;
  #point;

  /**
   * @param {(edit: Edit) => void} edit
   * @param {(row: number | null) => void} point
   */
  constructor(edit, point) {
    this.#edit = edit;
    this.#point = point;
    this.#box.addEventListener("pointerdown", (event) => this.#down(event));
    this.#box.addEventListener("pointermove", (event) => this.#move(event));
    this.#box.addEventListener("pointerleave", () => this.#view?.walls && point(null));
    this.#box.addEventListener("lostpointercapture", () => {
      if (!this.#drag) return;
      this.#drag = null;
      this.draw();
    });
  }

  get picture() {
    const title = this.#caption.textContent ?? "";
    return { name: this.#view?.name ?? "", title, charts: this.chart ? [this.chart] : [] };
  }

  /** @param {PanelView} view */
  suits(view) {
    return view.name === this.#view?.name && isSolid(view) === isSolid(this.#view);
  }

  /**
   * @param {PanelView} view
   * @param {Shown} frame
   * @param {PanelFrame} own
   */
  load(view, frame, own) {
    this.#view = view;
    const canvas = /** @type {HTMLElement} */ (this.#box.firstElementChild);
    this.chart ??= new Chart(canvas, isSolid(view) ? { onHover: this.#point } : null);
    this.element.dataset.testid = view.name;
    this.element.dataset.tone = view.tone;
    this.element.dataset.kind = isSolid(view) ? "solid" : view.handle ? "draggable" : "";
    this.#caption.dataset.meaning = this.#caption.ariaDescription = view.meaning;
    this.#read(frame, own);
  }

  /**
   * @param {Shown} frame
   * @param {PanelFrame} own
   */
  show(frame, own) {
    this.#read(frame, own);
    if (this.#view?.grows) this.draw();
    else this.chart?.move(this.#shapes);
  }

  /** @param {number | null} row */
  light(row) {
    if (!this.#view?.walls || row === this.#lit) return;
    this.#lit = row;
    this.chart?.move({ "lit wall": wallShape(this.#view, row) });
  }

  destroy() {
    this.#resizes.disconnect();
    this.#view = undefined;
    this.chart?.destroy();
    this.element.remove();
  }

  /**
   * @param {Shown} frame
   * @param {PanelFrame} own
   */
  #read(frame, { caption, values = {}, shapes }) {
    const view = /** @type {PanelView} */ (this.#view);
    [this.#caption.children[0].textContent, this.#caption.children[1].textContent] = caption;
    this.#shapes = { ...shapes };
    this.#step = frame.step;
    if (view.walls) this.#shapes["cause wall"] = wallShape(view, frame.cause);
    if (view.points) {
      const isWrong = wrongRows(frame);
      this.#shapes.wrong = through(view.points.filter((_, row) => isWrong(row)));
      this.#shapes.cause = through(view.points.filter((_, row) => row === frame.cause));
      this.#shapes.visited = through(view.points.filter((_, row) => row === frame.visited));
    }
    const past = view.steps?.filter((m) => m < frame.step).length;
    for (const [series, now] of Object.entries(values)) {
      const suffix = series && `: ${series}`;
      const whole = view.figure.data.find(({ name }) => name === `whole run${suffix}`);
      const earlier = [whole?.x, whole?.y, whole?.z].map((all = []) => all.slice(0, past));
      this.#shapes[`so far${suffix}`] = axes(now.map((value, i) => [...earlier[i], value]));
      this.#shapes[`now${suffix}`] = axes(now.map((value) => [value]));
    }
  }

  draw() {
    if (!this.#view) return;
    const { figure, box, handle, grows } = this.#view;
    if (grows) {
      // An axis that ran to the last update would give the total away.
      const last = Math.max(this.#step, 1);
      const xaxis = { range: [0, last], dtick: Math.ceil(last / 8) };
      return this.chart?.draw(figure, this.#shapes, { xaxis });
    }
    if (!box) return this.chart?.draw(figure, this.#shapes);
    if (!this.#drag) this.#viewport.fit(box);
    const ranges = this.#viewport.place(this.#box, figure);
    const held = through(handle ? [this.#drag?.at ?? handle] : []);
    if (ranges) this.chart?.draw(figure, { ...this.#shapes, handle: held }, ranges);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const at = this.#view?.handle;
    if (!at || !this.#isOnHandle(event)) return;
    this.#box.setPointerCapture(event.pointerId);
    this.#drag = { drag: Date.now(), at };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#view?.handle || !this.#view.walls) return;
    const viewport = this.#viewport;
    const position = viewport.position(viewport.within(viewport.pixels(event)));
    if (this.#drag) {
      const { drag, at } = this.#drag;
      const to = viewport.rounded(position);
      this.#drag.at = to;
      this.chart?.move({ handle: through([to]) });
      if (String(to) !== String(at)) this.#edit({ op: "MoveStart", to, drag });
      return;
    }
    const onHandle = this.#isOnHandle(event);
    this.#box.style.cursor = onHandle ? "grab" : "";
    this.#point(
      onHandle ? null : nearestWall(this.#view.walls, position, WALL_PX * viewport.pixel),
    );
  }

  /** @param {PointerEvent} event */
  #isOnHandle(event) {
    const [x, y] = this.#viewport.position(this.#viewport.pixels(event));
    const [handleX, handleY] = this.#view?.handle ?? [];
    return Math.hypot(x - Number(handleX), y - Number(handleY)) < GRIP_PX * this.#viewport.pixel;
  }
}

/** @type {(columns: unknown[][]) => Shape} */
const axes = (columns) =>
  /** @type {any} */ (Object.fromEntries(columns.map((column, i) => ["xyz"[i], column])));
