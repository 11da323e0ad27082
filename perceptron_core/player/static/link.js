// The conversation with Python. Streamlit may drop a message when the next comes quickly, so
// edits are numbered, and every message repeats all that have not been acknowledged.

/** @import { Edit, Guess, Judgement, Message, Reply } from "./types.js" */

const RETRY_MS = 2500;

export class Link {
  client = Math.random().toString(36).slice(2);
  /** @type {Message["edits"]} */
  pending = [];
  /** The guess that Python has not judged yet. @type {Guess | null} */
  #guess = null;
  #guesses = 0;
  #numbered = 0;
  #sentUpTo = 0;
  #serial = 0;
  #answered = 0;
  #retry = 0;
  /** @type {((message: Message) => void) | null} */
  #post = null;
  #where;

  /** @param {() => Pick<Message, "sheet" | "cue" | "step" | "slow">} where The place that needs frames. */
  constructor(where) {
    this.#where = where;
  }

  get waiting() {
    return this.#answered < this.#serial;
  }

  /** @param {Edit} edit */
  edit(edit) {
    const last = this.pending.at(-1);
    const unsent = last && last.number > this.#sentUpTo;
    if (unsent && "gesture" in last && "gesture" in edit && last.gesture === edit.gesture) {
      last.to = edit.to;
    } else {
      this.pending.push({ ...edit, number: ++this.#numbered });
    }
    // A drag goes at the server's pace, so that it never queues work that is already out of date.
    if (!("gesture" in edit) || !this.waiting) this.#send();
  }

  /**
   * @param {number} step
   * @param {string} text
   */
  guess(step, text) {
    this.#guess = { number: ++this.#guesses, step, text };
    this.#send();
  }

  /**
   * Python's judgement of the latest guess. It is given out once, however often it arrives.
   * @param {Reply} reply
   * @returns {Judgement | undefined}
   */
  judgement({ heard, judged }) {
    if (heard.client !== this.client || !judged || judged.number !== this.#guess?.number) return;
    this.#guess = null;
    return judged;
  }

  /** Ask for frames, unless an answer is on its way. */
  ask() {
    if (!this.waiting) this.#send();
  }

  /**
   * @param {Reply} reply
   * @param {(message: Message) => void} post
   */
  receive({ heard, editing }, post) {
    this.#post = post;
    if (heard.client === this.client) {
      this.#answered = Math.max(this.#answered, heard.serial);
      this.pending = this.pending.filter(({ number }) => number > (editing?.applied ?? 0));
    }
    if (this.waiting) return;
    clearTimeout(this.#retry);
    if (this.pending.length) this.#send();
  }

  /** Fall silent, keeping any edits for when the player comes back. */
  close() {
    clearTimeout(this.#retry);
    this.#post = null;
    this.#answered = this.#serial;
  }

  #send() {
    if (!this.#post) return;
    this.#sentUpTo = this.#numbered;
    const serial = ++this.#serial;
    const [edits, guess] = [this.pending, this.#guess];
    this.#post({ client: this.client, serial, edits, guess, ...this.#where() });
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#send(), RETRY_MS);
  }
}
