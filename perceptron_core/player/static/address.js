// The address bar, which always holds the page, the scene and the step. It is rewritten in place,
// so the browser's Back button still leaves the page.

/** @import { AddressReply, ScenePart } from "./types.js" */

/** Browsers refuse to rewrite the address much more often. */
const PAUSE_MS = 320;
const AFTER_PAINT_MS = 40;
const OPENERS = ["scene", "example", "preset"];
const LASTING = [...OPENERS, "step", "embed", "embed_options", "hide", "lock", "mode"];

/** What follows the user from page to page. */
const lasting = new URLSearchParams(
  [...new URLSearchParams(location.search)].filter(([name]) => LASTING.includes(name)),
);
/** @type {Record<string, string>} */
let ofPage = {};
let revision = 0;
let isTooLarge = false;
let timer = 0;
let written = -Infinity;

/** The whole address, as it should now be. */
export function address() {
  const all = new URLSearchParams([...Object.entries(ofPage), ...lasting]);
  if (isTooLarge) all.delete("step");
  if (!location.pathname.endsWith("or-example")) all.delete("row");
  const query = String(all);
  return location.origin + location.pathname + (query ? `?${query}` : "");
}

export function writeNow() {
  if (address() !== location.href) history.replaceState(history.state, "", address());
}

/** Soon, but never in the way of a step. */
function write() {
  const wait = Math.max(AFTER_PAINT_MS, written + PAUSE_MS - performance.now());
  if (timer) return;
  timer = setTimeout(() => {
    [timer, written] = [0, performance.now()];
    writeNow();
  }, wait);
}

/** @param {ScenePart} part Streamlit may hand over an old one again. */
export function holdScene(part) {
  if (part.revision <= revision) return;
  revision = part.revision;
  isTooLarge = !part.scene;
  for (const name of OPENERS) lasting.delete(name);
  if (part.scene) lasting.set("scene", part.scene);
  write();
}

/**
 * @param {string} name
 * @param {number} step
 */
export function holdStep(name, step) {
  lasting.delete(name);
  if (step) lasting.set(name, String(step));
  write();
}

/** The unseen component that every page has. */
export class Address {
  /** @param {AddressReply} reply */
  receive({ page, address: part }) {
    ofPage = page;
    holdScene(part);
    write();
  }

  destroy() {}
}
