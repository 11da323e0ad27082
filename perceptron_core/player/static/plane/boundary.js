// What weights draw in the part of the plane that is in view: a line, a curve, or regions.

/** @import { PlaneView, Position, Shape } from "../types.js" */
/** @import { Viewport } from "./viewport.js" */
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
    const scores = grid(weights, viewport);
    return { "positive side": scores, "negative side": scores, line: scores };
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
  if (kind === "conic") return grid(weights ?? [], viewport);
  return new PlacedLine(kind === "line" ? weights : null, viewport).stroke;
}

/**
 * The score all over the view, for Plotly to find where it is 0.
 * @param {number[]} weights Of x, y, x², xy and y², then the offset.
 * @param {Viewport} viewport
 * @returns {Shape}
 */
function grid(weights, { visible, width, height }) {
  const ticks = (
    /** @type {number} */ low,
    /** @type {number} */ high,
    /** @type {number} */ px,
  ) => {
    const cells = Math.max(2, Math.round(px / CELL_PX));
    return Array.from({ length: cells + 1 }, (_, i) => low + ((high - low) * i) / cells);
  };
  if (!weights.some(Boolean)) return { x: [], y: [], z: [] };
  const [xs, ys] = [ticks(visible[0], visible[1], width), ticks(visible[2], visible[3], height)];
  const [a, b, xx, xy, yy, c] = weights;
  const z = ys.map((y) => xs.map((x) => (a + xx * x + xy * y) * x + (b + yy * y) * y + c));
  return { x: xs, y: ys, z };
}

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
  const joined = (/** @type {"x" | "y"} */ axis) =>
    polygons.flatMap((each) => [...each[axis], null]);
  const sides = polygons.map((polygon, i) => [`side ${i}`, polygon]);
  return { ...Object.fromEntries(sides), line: { x: joined("x"), y: joined("y") } };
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
