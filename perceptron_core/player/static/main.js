// The entry point. Streamlit calls `mount` with every reply from Python.

/** @import { AnyReply, Component } from "./types.js" */
import { Address, writeNow } from "./address.js";
import { ready } from "./assets.js";
import { keepUnsent } from "./memory.js";
import { Player } from "./player.js";
import { Progress } from "./progress.js";
import { Sharing } from "./sharing.js";
import { Still } from "./still.js";

const KINDS = {
  player: Player,
  still: Still,
  address: Address,
  sharing: Sharing,
  progress: Progress,
};

/** @type {WeakMap<HTMLElement, Player | Still | Address | Sharing | Progress>} */
const mounted = new WeakMap();
let session = "";

/**
 * @param {Component} component
 * @returns {Promise<() => void>} What to call when the component leaves the page.
 */
export async function mount({ data: bytes, parentElement, setStateValue }) {
  /** @type {AnyReply} */
  const data = JSON.parse(new TextDecoder().decode(bytes));
  await ready;
  if (!parentElement.isConnected) return () => {};
  session ||= data.session;
  if (data.session !== session) {
    // The server has restarted, and knows only the address at which this tab was first opened.
    writeNow();
    keepUnsent();
    location.reload();
    return () => {};
  }
  const shown = mounted.get(parentElement) ?? new KINDS[data.kind](parentElement, data);
  mounted.set(parentElement, shown);
  shown.receive(data, (/** @type {any} */ message) =>
    setStateValue("message", { ...message, session }),
  );
  return () => {
    // Streamlit also calls this when the next reply overtakes this one, and then all must stay.
    if (!parentElement.isConnected && mounted.delete(parentElement)) shown.destroy();
  };
}
