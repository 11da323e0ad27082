// What outlasts a visit to another page, by the player's key.

import { Link } from "./link.js";
import { Timeline } from "./timeline.js";
import { Viewport } from "./viewport.js";

/** @type {Map<string, {timeline: Timeline, viewport: Viewport, link: Link}>} */
const memories = new Map();
/** Edits that the server never answered cross a reload in the history entry. */
const unsent = history.state?.unsent ?? {};
if (history.state?.unsent) history.replaceState({}, "");

/** @param {string} key */
export function memory(key) {
  const known = memories.get(key);
  if (known) return known;
  const timeline = new Timeline();
  const fresh = { timeline, viewport: new Viewport(), link: new Link(() => timeline.where) };
  for (const edit of unsent[key] ?? []) fresh.link.edit(edit);
  memories.set(key, fresh);
  return fresh;
}

/** Call before reloading the page. */
export function keepUnsent() {
  const edits = [...memories].map(([key, { link }]) => [key, link.pending]);
  history.replaceState({ unsent: Object.fromEntries(edits) }, "");
}
