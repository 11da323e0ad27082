// Joins the parts. A reply from Python or a move by the user leads to a frame, and a frame is shown.

/** @import { Edit, Frame, Message, Reply, View } from "./types.js" */
import { Curves } from "./curves.js";
import { button, element, part } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { Link } from "./link.js";
import { MARKUP } from "./markup.js";
import { Plane } from "./plane.js";
import { Pointer } from "./pointer.js";
import { Table } from "./table.js";
import { themed, themeOf } from "./theme.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { Viewport } from "./viewport.js";
import { showHeadline, showNotice, showSentence } from "./words.js";

/** Frames are fetched ahead only after this long with no edit, which would make them useless. */
const SETTLE_MS = 150;

/**
 * What outlasts a visit to another page, by the player's key.
 * @type {Map<string, {timeline: Timeline, viewport: Viewport, link: Link}>}
 */
const memories = new Map();

/** @param {string} key */
function memory(key) {
  const timeline = new Timeline();
  const fresh = { timeline, viewport: new Viewport(), link: new Link(() => timeline.where) };
  const kept = memories.get(key) ?? fresh;
  memories.set(key, kept);
  return kept;
}

export class Player {
  #root = element("div", { class: "lab" });
  #life = new AbortController();
  #timeline;
  #link;
  #transport;
  #plane;
  #pointer;
  #curves;
  #table;
  #resizes;
  /** @type {View} */
  #view;
  #drawn = "";
  /** @type {Frame | undefined} */
  #frame;
  #prefetch = 0;

  /**
   * @param {HTMLElement} parent
   * @param {Reply} first
   */
  constructor(parent, { key, view, editing }) {
    const root = this.#root;
    root.innerHTML = MARKUP;
    root.classList.add(editing ? "lab-editable" : "lab-fixed");
    parent.append(root);
    const { timeline, viewport, link } = memory(key);
    this.#view = view;
    this.#timeline = timeline;
    this.#link = link;
    this.#transport = new Transport(root, timeline, (glideMs) => this.#moved(glideMs));
    this.#plane = new Plane(root, viewport);
    this.#pointer = new Pointer(root, this.#plane, editing ? (edit) => this.#edit(edit) : null);
    this.#curves = new Curves(root);
    this.#table = new Table(root, (step) => this.#transport.jump(step));
    this.#resizes = onResize([
      [this.#plane.element, () => this.#plane.draw()],
      [/** @type {HTMLElement} */ (root.querySelector(".lab-chart")), () => this.#curves.draw()],
    ]);
    this.#listen(Boolean(editing));
  }

  /**
   * @param {Reply} reply
   * @param {(message: Message) => void} post
   */
  receive(reply, post) {
    const [root, timeline] = [this.#root, this.#timeline];
    if (reply.sheet !== timeline.sheet) {
      this.#transport.pause();
      if (reply.view.plane) this.#plane.viewport.fit(reply.view.plane.box);
    }
    timeline.receive(reply);
    const unanswered = this.#link.pending.length;
    this.#link.receive(reply, post);
    showNotice(root, reply.view, reply.editing);
    part(root, "undo").ariaDisabled = String(!reply.editing?.canUndo);
    part(root, "redo").ariaDisabled = String(!reply.editing?.canRedo);

    const theme = themeOf(root);
    if (this.#drawn !== reply.view.id + theme) {
      this.#drawn = reply.view.id + theme;
      this.#load(themed(root, reply.view, theme), reply.frames);
    } else if (unanswered > this.#link.pending.length) {
      this.#plane.expect(this.#link.pending); // Python changed nothing: take the guess back
    }
    this.#moved(0, reply.frames);
  }

  destroy() {
    clearTimeout(this.#prefetch);
    this.#life.abort();
    this.#resizes.disconnect();
    this.#transport.pause();
    this.#link.close();
    this.#plane.destroy();
    this.#curves.destroy();
    this.#root.remove();
  }

  /** @param {boolean} editable */
  #listen(editable) {
    const transport = this.#transport;
    const [undo, redo] = /** @type {const} */ (["undo", "redo"]).map((op) => () => {
      if (editable) this.#edit({ op });
    });
    button(this.#root, "undo", undo);
    button(this.#root, "redo", redo);
    button(this.#root, "clear", () => this.#edit({ op: "clear" }));
    button(this.#root, "more", () => {
      this.#timeline.holdStep();
      this.#edit({ op: "more", updates: this.#view.notice?.more?.updates ?? 0 });
    });
    const keys = {
      ArrowRight: () => transport.by(1),
      ArrowLeft: () => transport.by(-1),
      Home: () => transport.jump(0),
      End: () => transport.jump(Infinity),
      " ": () => transport.toggle(),
      "Ctrl+z": undo,
      "Ctrl+Shift+z": redo,
      "Ctrl+y": redo,
    };
    listenForKeys(this.#root, keys, this.#life.signal);
  }

  /** @param {Edit} edit */
  #edit(edit) {
    this.#link.edit(edit);
    this.#plane.expect(this.#link.pending);
  }

  /**
   * Draw another run.
   * @param {View} view
   * @param {Frame[]} frames
   */
  #load(view, frames) {
    const frame = this.#timeline.frames.get(this.#timeline.step) ?? this.#nearest(frames);
    this.#view = view;
    this.#frame = frame;
    this.#root.classList.toggle("lab-planeless", !view.plane);
    showHeadline(this.#root, view);
    showSentence(this.#root, view, frame);
    this.#plane.load(view.plane, frame.plane ?? null, this.#link.pending);
    this.#curves.load(view.curves, frame);
  }

  /**
   * Show the timeline's step, and fetch what is missing around it.
   * @param {number} glideMs
   * @param {Frame[]} arrived While the scrubber outruns the server, the nearest of these stands in.
   */
  #moved(glideMs, arrived = []) {
    const timeline = this.#timeline;
    const exact = timeline.frames.get(timeline.step);
    const frame = exact ?? (arrived.length ? this.#nearest(arrived) : this.#frame);
    if (frame && frame.step !== this.#frame?.step) {
      this.#frame = frame;
      showSentence(this.#root, this.#view, frame);
      if (frame.plane) this.#plane.show(frame.plane, glideMs);
      this.#curves.show(frame);
    }
    this.#transport.show();
    this.#table.show(this.#view, timeline.frames, frame?.step ?? 0);
    this.#root.ariaBusy = String(!exact);

    clearTimeout(this.#prefetch);
    if (!timeline.runningLow) return;
    const canWait = exact && (arrived.length || this.#pointer.dragging);
    if (canWait) this.#prefetch = setTimeout(() => this.#moved(0), SETTLE_MS);
    else this.#link.ask();
  }

  /** @param {Frame[]} frames */
  #nearest(frames) {
    const gap = (/** @type {Frame} */ frame) => Math.abs(frame.step - this.#timeline.step);
    return frames.reduce((best, frame) => (gap(frame) < gap(best) ? frame : best));
  }
}

/**
 * Call each element's function when its size changes.
 * @param {[HTMLElement, () => void][]} watched
 */
function onResize(watched) {
  const actions = new Map(watched);
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) actions.get(/** @type {HTMLElement} */ (target))?.();
  });
  for (const target of actions.keys()) observer.observe(target);
  return observer;
}
