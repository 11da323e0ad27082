// What weights draw in the part of the plane that is in view: a line, a curve, or regions.

/** @import { PlaneView, Position, Shape } from "../types.js" */
/** @import { Viewport } from "./viewport.js" */
import { rings } from "./contours.js";
import { PlacedLine, through } from "./geometry.js";

const CELL_PX = 9;

/**
 * The boundary with its shaded sides.
 * @param {PlaneView["kind"]} kind
 * @param {number[]} weights
 * @param {Viewport} viewport
 * @returns {Record<string, Shape>}
 */
export function boundaryShapes(kind, weights, viewport) {
  if (kind === "regions") return regions(weights, viewport);
  if (kind === "conic") {
    const [above, below] = [weights, weights.map((w) => -w)].map((w) => conic(w, viewport));
    return { "positive side": above, "negative side": below, line: above };
  }
  const placed = new PlacedLine(weights, viewport);
  return {
    "positive side": placed.strip(0, Infinity),
    "negative side": placed.strip(-Infinity, 0),
    line: placed.stroke,
    arrow: placed.arrow,
  };
}

/**
 * The boundary alone.
 * @param {PlaneView["kind"]} kind
 * @param {number[] | null} weights
 * @param {Viewport} viewport
 */
export function outline(kind, weights, viewport) {
  if (kind === "conic") return conic(weights ?? [], viewport);
  return new PlacedLine(kind === "line" ? weights : null, viewport).stroke;
}

/**
 * The outline of where a quadratic score is above 0. What closes it lies just out of sight.
 * @param {number[]} weights Of x, y, x², xy and y², then the offset.
 * @param {Viewport} viewport
 */
function conic(weights, { visible: [left, right, bottom, top], pixel }) {
  const cell = CELL_PX * pixel;
  const ticks = (/** @type {number} */ low, /** @type {number} */ high) =>
    Array.from({ length: (high - low) / cell + 4 }, (_, i) => low + (i - 1) * cell);
  const [xs, ys] = [ticks(left, right), ticks(bottom, top)];
  const [a, b, xx, xy, yy, c] = weights;
  const scores = ys.map((y) => xs.map((x) => (a + xx * x + xy * y) * x + (b + yy * y) * y + c));
  return joined(rings(xs, ys, scores).map(through));
}

/** @type {(shapes: Shape[]) => Shape} */
const joined = (shapes) => ({
  x: shapes.flatMap(({ x }) => [...x, null]),
  y: shapes.flatMap(({ y }) => [...y, null]),
});

/**
 * Where each class's score is strictly highest.
 * @param {number[]} weights Three for each class.
 * @param {Viewport} viewport
 */
function regions(weights, viewport) {
  const [left, right, bottom, top] = viewport.visible;
  const room = right - left; // keeps the outer edges out of sight
  const lines = weights.flatMap((_, i) => (i % 3 ? [] : [weights.slice(i, i + 3)]));
  const polygons = lines.map((own) => {
    /** @type {Position[]} */
    const box = [
      [left - room, bottom - room],
      [right + room, bottom - room],
      [right + room, top + room],
      [left - room, top + room],
    ];
    const leads = lines
      .filter((line) => line !== own)
      .map((line) => own.map((w, i) => w - line[i]));
    const corners = leads.reduce(clipped, box);
    return through([...corners, ...corners.slice(0, 1)]);
  });
  const sides = polygons.map((polygon, i) => [`side ${i}`, polygon]);
  return { ...Object.fromEntries(sides), line: joined(polygons) };
}

/**
 * The part of a convex polygon where a·x + b·y + c > 0.
 * @param {Position[]} corners
 * @param {number[]} line
 */
function clipped(corners, [a, b, c]) {
  return corners.flatMap(([x, y], i) => {
    const [lastX, lastY] = corners[(i || corners.length) - 1];
    const [before, now] = [a * lastX + b * lastY + c, a * x + b * y + c];
    const part = before / (before - now);
    /** @type {Position[]} */
    const kept =
      before > 0 === now > 0 ? [] : [[lastX + part * (x - lastX), lastY + part * (y - lastY)]];
    if (now > 0) kept.push([x, y]);
    return kept;
  });
}
