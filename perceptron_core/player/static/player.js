// Joins the parts. A reply from Python or a move by the user leads to a frame, and a frame is shown.

import { holdScene, holdStep } from "./address.js";
/** @import { Edit, Frame, Message, Reply, View } from "./types.js" */
import { button, count, element, onResize, part } from "./dom.js";
import { Hand } from "./hand.js";
import { listenForKeys } from "./keys.js";
import { MARKUP } from "./markup.js";
import { memory } from "./memory.js";
import { Panels } from "./panels.js";
import { Plane } from "./plane.js";
import { listenForPointer } from "./pointer.js";
import { Table } from "./table.js";
import { themed, themeOf } from "./theme.js";
import { Tools } from "./tools.js";
import { Transport } from "./transport.js";
import { showHeadline, showNotice, showSentence } from "./words.js";

/** Frames are fetched ahead only after this long with no edit, which would make them useless. */
const SETTLE_MS = 150;

export class Player {
  /** The one on the page. @type {Player | null} */
  static shown = null;
  #root = element("div", { class: "lab" });
  #life = new AbortController();
  #timeline;
  #link;
  #transport;
  #plane;
  #hand;
  #tools;
  #panels;
  #table;
  #resizes;
  /** @type {View} */
  #view;
  #drawn = "";
  /** @type {Frame | undefined} */
  #frame;
  #prefetch = 0;
  #stepName;

  /**
   * @param {HTMLElement} parent
   * @param {Reply} first
   */
  constructor(parent, { key, view, editing, stepName }) {
    Player.shown?.destroy();
    Player.shown = this;
    this.#stepName = stepName;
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
    this.#tools = new Tools(root);
    this.#hand = new Hand(this.#plane, {
      tool: () => (editing ? this.#tools.current : undefined),
      edit: (edit) => this.#edit(edit),
      pick: (row) => this.#edit({ op: "pick", row, step: timeline.step }),
    });
    const point = (/** @type {number | null} */ row) => {
      this.#plane.light(row);
      this.#panels.light(row);
    };
    listenForPointer(root, this.#plane, this.#hand, point);
    this.#panels = new Panels(root, (edit) => this.#edit(edit), point);
    this.#table = new Table(root, (step) => this.#transport.jump(step));
    this.#resizes = onResize(root.closest("[data-testid=stMainBlockContainer]") ?? parent, () =>
      fillWindow(root),
    );
    fillWindow(root);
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
    if (reply.address) holdScene(reply.address);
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

  get step() {
    return this.#timeline.step;
  }

  /** Each thing that can be saved as an image. */
  get pictures() {
    const title = `Update ${count(this.step)} of ${count(this.#timeline.total)}`;
    const plane = this.#view.plane ? [{ name: "plane", title, charts: this.#plane.charts }] : [];
    return [...plane, ...this.#panels.all.map((panel) => panel.picture)];
  }

  destroy() {
    if (Player.shown !== this) return;
    Player.shown = null;
    clearTimeout(this.#prefetch);
    this.#life.abort();
    this.#resizes.disconnect();
    this.#transport.pause();
    this.#link.close();
    this.#plane.destroy();
    this.#panels.destroy();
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
    button(this.#root, "offer", () => {
      const edit = this.#view.notice?.offer?.edit;
      if (edit?.op === "more") this.#timeline.holdStep();
      if (edit) this.#edit(edit);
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
    this.#root.dataset.layout = view.layout;
    this.#tools.load(view.tools);
    showHeadline(this.#root, view);
    showSentence(this.#root, view, frame);
    this.#plane.load(view.plane, frame, this.#link.pending);
    this.#panels.load(view.panels, frame);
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
      this.#plane.show(frame, glideMs);
      this.#panels.show(frame);
    }
    this.#transport.show();
    if (this.#stepName) holdStep(this.#stepName, timeline.step);
    this.#table.show(this.#view, timeline.frames, frame?.step ?? 0);
    this.#root.ariaBusy = String(!exact);

    clearTimeout(this.#prefetch);
    if (!timeline.runningLow) return;
    const canWait = exact && (arrived.length || this.#hand.press?.dragging);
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
 * Tell the styles how much of the window the page above the player takes.
 * @param {HTMLElement} root
 */
function fillWindow(root) {
  const scrolled = root.closest("[data-testid=stMain]")?.scrollTop ?? scrollY;
  root.style.setProperty(
    "--lab-above",
    `${Math.ceil(root.getBoundingClientRect().top + scrolled)}px`,
  );
}
