// The unseen part of every page. It looks after the address and the browser's storage.

/** @import { Address, TabMessage, TabReply } from "../types.js" */
import { holdAddress } from "../common/address.js";
import { keptLesson, mergedScores, storedScene, storeScene } from "../common/storage.js";

/** A large scene is asked for once the edits to it have paused for this long. */
const PAUSE_MS = 300;

/** @type {(message: TabMessage) => void} */
let post = () => {};
let forgotten = 0;
/** The user's own lesson, as Python last had it and as the browser last had it. */
let [lastLesson, toldLesson] = ["", ""];
/** The large scenes that this page has read from storage, and last written to it. */
const names = { read: "", written: "" };
let asking = 0;

/**
 * Say something to Python. This runs the whole page, even in a session that has been lost.
 * @param {TabMessage} message
 */
export const tell = (message = {}) => post({ ...message, at: Date.now() });

/**
 * Write an address, though not before the browser has any scene that it names.
 * @param {Address} address
 * @param {boolean} isComing Whether Python will send that scene without being asked.
 */
export async function follow(address, isComing = false) {
  const name = address.parameters.stored;
  clearTimeout(asking);
  // Until an edited scene is stored, the address keeps the last stored one, but never a smaller.
  if (!new URLSearchParams(location.search).has("stored")) holdAddress(address);
  if (address.stored) {
    await storeScene(name, address.stored, names.written);
    names.written = name;
  }
  if (!name || name === names.written || name === names.read) holdAddress(address);
  else if (!isComing) asking = setTimeout(() => tell({ lacks: name }), PAUSE_MS);
}

export class Tab {
  /**
   * @param {TabReply} reply
   * @param {(message: TabMessage) => void} send
   */
  async receive(reply, send) {
    post = send;
    const scores = mergedScores(reply.scores, reply.forgotten > forgotten);
    forgotten = reply.forgotten;
    const isNews = Object.keys(scores).some((task) => scores[task] !== reply.scores[task]);
    const lesson = keptLesson(reply.lesson, reply.lesson !== lastLesson);
    lastLesson = reply.lesson;
    const kept = lesson === reply.lesson || lesson === toldLesson ? {} : { lesson };
    toldLesson = lesson;
    if (reply.wanted) {
      names.read = reply.wanted;
      return tell({ ...kept, scores, found: await storedScene(reply.wanted) });
    }
    if (kept.lesson !== undefined || (isNews && /\/lessons\/?$/.test(location.pathname)))
      tell({ ...kept, scores });
    follow(reply.address, reply.isComing);
  }

  destroy() {}
}
