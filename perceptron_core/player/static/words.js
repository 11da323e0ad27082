// The player's text: the figures along the top, the notice, the key and the step's sentence.

/** @import { Editing, Frame, View } from "./types.js" */
import { count, element, explained, part } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {View} view
 */
export function showHeadline(root, { stats, key }) {
  part(root, "stats").replaceChildren(
    ...stats.map(({ id, label, value, meaning }) =>
      element(
        "div",
        explained(meaning),
        element("span", {}, label),
        element("b", { "data-testid": id }, value),
      ),
    ),
  );
  part(root, "key").replaceChildren(
    ...key.map(({ mark, label, meaning }) =>
      element(
        "span",
        explained(meaning),
        element("i", { "data-mark": mark }),
        element("span", {}, label),
      ),
    ),
  );
}

/**
 * A refused edit is said in place of the run's own notice.
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Editing} [editing]
 */
export function showNotice(root, view, editing) {
  const notice = editing?.refusal
    ? { kind: "refusal", text: editing.refusal, offer: null }
    : view.notice;
  part(root, "notice").hidden = !notice;
  part(root, "notice").dataset.kind = notice?.kind;
  part(root, "notice-text").textContent = notice?.text ?? "";
  part(root, "offer").hidden = !notice?.offer;
  part(root, "offer").textContent = notice?.offer?.label ?? "";
  part(root, "title").textContent = editing?.title ?? "";
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Frame} frame
 */
export function showSentence(root, { total, ending, checks }, { step, sentence, ledger }) {
  const atEnd = step === total;
  part(root, "sentence").replaceChildren(
    element("b", {}, `Update ${count(step)} of ${count(total)}.`),
    ` ${sentence} `,
    element("b", {}, atEnd ? ending : ""),
  );
  part(root, "ledger").replaceChildren(
    ...ledger.flatMap((line) => line.map((text, i) => element(i === 1 ? "b" : "span", {}, text))),
  );
  const items = atEnd ? checks : [];
  part(root, "checks").replaceChildren(...items.map((check) => element("li", {}, check)));
}
