// A student's progress through the lessons, kept in the browser's storage.

/** @import { ProgressReply } from "./types.js" */

const KEY = "perceptron-lab-progress";
let forgotten = 0;

export class Progress {
  /**
   * @param {ProgressReply} reply
   * @param {(message: unknown) => void} post
   */
  receive(reply, post) {
    try {
      if (reply.forgotten > forgotten) localStorage.removeItem(KEY);
      forgotten = reply.forgotten;
      const scores = { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
      const isNews = Object.keys(scores).some((task) => scores[task] > (reply.scores[task] ?? -1));
      for (const [task, score] of Object.entries(reply.scores)) {
        scores[task] = Math.max(score, scores[task] || 0);
      }
      localStorage.setItem(KEY, JSON.stringify(scores));
      if (isNews) post({ scores });
    } catch {
      // A browser may refuse storage, and then progress lasts as long as the tab.
    }
  }

  destroy() {}
}
