// The entry point. Streamlit calls `mount` with every reply from Python.

/** @import { Component } from "./types.js" */
import { ready } from "./assets.js";
import { Player } from "./player.js";
import { Still } from "./still.js";

const KINDS = { player: Player, still: Still };

/** @type {WeakMap<HTMLElement, Player | Still>} */
const mounted = new WeakMap();

/**
 * @param {Component} component
 * @returns {Promise<() => void>} What to call when the component leaves the page.
 */
export async function mount({ data, parentElement, setStateValue }) {
  await ready;
  if (!parentElement.isConnected) return () => {};
  const shown = mounted.get(parentElement) ?? new KINDS[data.kind](parentElement, data);
  mounted.set(parentElement, shown);
  shown.receive(data, (/** @type {unknown} */ message) => setStateValue("message", message));
  return () => {
    // Streamlit also calls this when the next reply overtakes this one, and then all must stay.
    if (!parentElement.isConnected && mounted.delete(parentElement)) shown.destroy();
  };
}
