// Turns clicks, taps and drags on the plane into edits, or into moves of the viewport.

/** @import { Edit, Position } from "./types.js" */
/** @import { Plane } from "./plane.js" */
import { button, part } from "./dom.js";
import { nearest } from "./points.js";

/** In pixels: how near a press must be to take hold of a point, and how far it may slip. */
const MOUSE = { grip: 12, slip: 4 };
const FINGER = { grip: 22, slip: 9 };
/** A click this near to a point is on it, and adds no other. */
const ON_POINT_PX = 5;
const ZOOM = 1.5;

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Position} last In pixels.
 * @property {{row: number, at: Position, offset: Position} | null} held
 * @property {boolean} dragging
 */

export class Pointer {
  #plane;
  #edit;
  #tip;
  #tool = "positive";
  /** @type {Press | null} */
  #press = null;
  #gesture = Date.now();

  /**
   * @param {HTMLElement} root
   * @param {Plane} plane
   * @param {((edit: Edit) => void) | null} edit Null where the points are fixed.
   */
  constructor(root, plane, edit) {
    this.#plane = plane;
    this.#edit = edit;
    this.#tip = part(root, "point-tip");
    const surface = plane.element;
    surface.addEventListener("pointerdown", (event) => this.#down(event));
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => this.#up(event));
    surface.addEventListener("pointercancel", () => (this.#press = null));
    surface.addEventListener("pointerleave", () => this.#tip.replaceChildren());
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    button(root, "zoom-in", () => this.#zoom(ZOOM));
    button(root, "zoom-out", () => this.#zoom(1 / ZOOM));
    button(root, "fit", () => plane.fit());

    const tools = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-tool]"));
    const choose = (/** @type {HTMLElement} */ chosen) => {
      this.#tool = chosen.dataset.tool ?? "";
      for (const tool of tools) tool.ariaPressed = String(tool === chosen);
    };
    for (const tool of tools) tool.addEventListener("click", () => choose(tool));
    choose(tools[0]);
  }

  get dragging() {
    return Boolean(this.#press?.dragging);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const pixels = this.#plane.pixels(event);
    if (event.button !== 0 || this.#press || String(this.#inside(pixels)) !== String(pixels))
      return;
    this.#plane.element.setPointerCapture(event.pointerId);
    const row = this.#edit ? this.#pointNear(pixels, hand(event).grip) : -1;
    const [x, y] = this.#plane.viewport.position(pixels);
    const at = this.#plane.points[row]?.at;
    /** @type {Press["held"]} */
    const held = at ? { row, at, offset: [at[0] - x, at[1] - y] } : null;
    this.#press = { pointer: event.pointerId, last: pixels, held, dragging: false };
    this.#gesture++;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    const pixels = this.#plane.pixels(event);
    if (press?.pointer === event.pointerId) this.#drag(press, pixels, hand(event).slip);
    const row = press ? (press.held?.row ?? -1) : this.#pointNear(pixels, MOUSE.grip);
    this.#describe(row, event);
  }

  /**
   * @param {Press} press
   * @param {Position} pixels
   * @param {number} slip
   */
  #drag(press, pixels, slip) {
    const { viewport } = this.#plane;
    /** @type {Position} */
    const shift = [pixels[0] - press.last[0], pixels[1] - press.last[1]];
    press.dragging ||= Math.hypot(...shift) > slip;
    if (!press.dragging) return;
    press.last = pixels;
    if (!press.held) {
      viewport.pan(shift);
      this.#plane.draw();
      return;
    }
    const { row, at, offset } = press.held;
    const [x, y] = viewport.position(this.#inside(pixels));
    const to = viewport.rounded([x + offset[0], y + offset[1]]);
    press.held.at = to;
    if (String(to) !== String(at))
      this.#edit?.({ op: "move", row, at, to, gesture: this.#gesture });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    this.#press = null;
    this.#tip.replaceChildren();
    if (press.dragging) return;
    const { viewport } = this.#plane;
    if (this.#tool === "flip" || this.#tool === "erase") {
      if (press.held) this.#edit?.({ op: this.#tool, row: press.held.row, at: press.held.at });
    } else if (this.#pointNear(press.last, ON_POINT_PX) < 0) {
      const to = viewport.rounded(viewport.position(press.last));
      this.#edit?.({ op: "add", to, label: this.#tool === "positive" ? 1 : -1 });
    }
  }

  /** A pinch on a touchpad arrives as Ctrl and the wheel. The wheel alone scrolls the page.
   * @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const under = this.#plane.viewport.position(this.#plane.pixels(event));
    this.#zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), under);
  }

  /**
   * @param {number} factor
   * @param {Position} [fixed]
   */
  #zoom(factor, fixed) {
    this.#plane.viewport.zoom(factor, fixed);
    this.#plane.draw();
  }

  /**
   * @param {number} row
   * @param {PointerEvent} event
   */
  #describe(row, { offsetX, offsetY }) {
    const point = this.#plane.points[row];
    const adds = this.#tool === "positive" || this.#tool === "negative";
    const cursor = point ? (adds ? "grab" : "pointer") : adds ? "crosshair" : "default";
    this.#plane.element.style.cursor = this.#edit ? cursor : "default";
    if (!point) return this.#tip.replaceChildren();
    const at = point.at.join(", ").replaceAll("-", "−");
    this.#tip.textContent = `Point ${row + 1} (${point.label > 0 ? "+" : "−"}) at (${at})`;
    const room = this.#plane.element.clientWidth - this.#tip.offsetWidth;
    this.#tip.style.translate = `${Math.min(offsetX + 12, room)}px ${offsetY - 36}px`;
  }

  /**
   * @param {Position} pixels
   * @param {number} reach In pixels.
   */
  #pointNear(pixels, reach) {
    const { points, viewport } = this.#plane;
    return nearest(points, viewport.position(pixels), reach * viewport.pixel);
  }

  /**
   * The nearest pixel that is within the axes.
   * @param {Position} pixels
   * @returns {Position}
   */
  #inside([across, down]) {
    const { width, height } = this.#plane.viewport;
    return [Math.max(0, Math.min(across, width)), Math.max(0, Math.min(down, height))];
  }
}

/** @param {PointerEvent} event */
const hand = ({ pointerType }) => (pointerType === "touch" ? FINGER : MOUSE);
