// The entry point. Streamlit calls `mount` with every reply from Python.

/** @import { Component } from "./types.js" */
import { element } from "./dom.js";
import { Player } from "./player.js";

/** @type {WeakMap<HTMLElement, Player>} */
const players = new WeakMap();

/** @param {HTMLElement} tag */
function loaded(tag) {
  return new Promise((resolve, reject) => {
    tag.addEventListener("load", resolve);
    tag.addEventListener("error", () => reject(new Error("The player did not load. Reload.")));
    document.head.append(tag);
  });
}

const here = (/** @type {string} */ path) => new URL(path, import.meta.url).href;

const ready = Promise.all([
  loaded(element("script", { src: here("plotly/plotly.min.js") })),
  ...["layout", "controls", "plane", "words"].map((name) =>
    loaded(element("link", { rel: "stylesheet", href: here(`${name}.css`) })),
  ),
]);

/**
 * @param {Component} component
 * @returns {Promise<() => void>} What to call when the player leaves the page.
 */
export async function mount({ data, parentElement, setStateValue }) {
  await ready;
  if (!parentElement.isConnected) return () => {};
  const player = players.get(parentElement) ?? new Player(parentElement, data);
  players.set(parentElement, player);
  player.receive(data, (message) => setStateValue("message", message));
  return () => {
    // Streamlit also calls this when the next reply overtakes this one, and the player must stay.
    if (!parentElement.isConnected && players.delete(parentElement)) player.destroy();
  };
}
