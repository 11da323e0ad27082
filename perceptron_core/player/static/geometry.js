// A line as shapes to draw. Each is measured from the line's nearest point to the middle of the
// view, along it and across it, so no direction is a special case. Plotly clips what sticks out.

/** @import { Line, Position, Shape } from "./types.js" */
/** @import { Viewport } from "./viewport.js" */

const ARROW_PX = 46;

/** @type {(positions: Position[]) => Shape} */
export const through = (positions) => ({
  x: positions.map(([x]) => x),
  y: positions.map(([, y]) => y),
});

/** @type {(from: number[], to: number[], part: number) => number[]} */
export const between = (from, to, part) => from.map((value, i) => value + part * (to[i] - value));

export class PlacedLine {
  #origin;
  #normal;
  #reach;
  #pixel;
  /** How far the middle of the view is on the + side. Infinite when there is no line. */
  #distance;
  inView;

  /**
   * @param {Line | null} line
   * @param {Viewport} viewport
   */
  constructor(line, viewport) {
    const [a, b, c] = line ?? [0, 0, 0];
    const length = Math.hypot(a, b);
    const [x, y] = viewport.centre;
    const [nx, ny] = length ? [a / length, b / length] : [1, 0];
    this.#origin = [x, y];
    this.#normal = [nx, ny];
    this.#pixel = viewport.pixel;
    this.#reach = this.#pixel * Math.hypot(viewport.width, viewport.height);
    this.#distance = nx * x + ny * y + c / length; // NaN at w = 0, where there are no sides either
    const halfView = (Math.abs(nx) * viewport.width + Math.abs(ny) * viewport.height) / 2;
    this.inView = Math.abs(this.#distance) < halfView * this.#pixel;
  }

  get stroke() {
    return through(this.inView ? [this.#at(-this.#reach, 0), this.#at(this.#reach, 0)] : []);
  }

  /**
   * The region between two signed distances from the line.
   * @param {number} from
   * @param {number} to
   */
  strip(from, to) {
    if (Number.isNaN(this.#distance)) return through([]);
    const reach = this.#reach;
    const [low, high] = [from, to].map((across) => {
      const fromMiddle = Number.isFinite(across) ? across - this.#distance : across;
      return Math.max(-reach, Math.min(reach, fromMiddle));
    });
    if (low === high) return through([]);
    const corners = [
      [-reach, low],
      [reach, low],
      [reach, high],
      [-reach, high],
      [-reach, low],
    ];
    return through(corners.map(([along, across]) => this.#fromMiddle(along, across)));
  }

  /** An arrow toward the + side, which is where w points. */
  get arrow() {
    const outline = [
      [0, 0],
      [0, ARROW_PX],
      [-6, ARROW_PX - 10],
      [0, ARROW_PX],
      [6, ARROW_PX - 10],
    ];
    return this.#inPixels(outline);
  }

  get arrowLabel() {
    return this.#inPixels([[0, ARROW_PX + 12]]);
  }

  /** @param {number[][]} offsets */
  #inPixels(offsets) {
    const place = (/** @type {number[]} */ [along, across]) =>
      this.#at(along * this.#pixel, across * this.#pixel);
    return through(this.inView ? offsets.map(place) : []);
  }

  /** @type {(along: number, across: number) => Position} */
  #at = (along, across) => this.#fromMiddle(along, across - this.#distance);

  /** @type {(along: number, across: number) => Position} */
  #fromMiddle = (along, across) => {
    const [[x, y], [nx, ny]] = [this.#origin, this.#normal];
    return [x + across * nx - along * ny, y + across * ny + along * nx];
  };
}
