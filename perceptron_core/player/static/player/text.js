// The player's text: the figures along the top, the notice, the key and the step's sentence.

/** @import { PlayerReply, Shown, View } from "../types.js" */
import { count, element, explained, part, write } from "../common/dom.js";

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
 * What depends on the user's workspace. A refused edit is said in place of the run's own notice.
 * @param {HTMLElement} root
 * @param {PlayerReply} reply
 */
export function showEditing(root, { view, editing, hidden }) {
  const notice = editing?.note ?? view.notice;
  part(root, "notice").hidden = !notice;
  part(root, "notice").dataset.kind = notice?.kind;
  write(part(root, "notice-text"), notice?.text ?? "");
  part(root, "offer").hidden = !notice?.offer;
  write(part(root, "offer"), notice?.offer?.label ?? "");
  write(part(root, "title"), editing?.title ?? "");
  part(root, "undo").ariaDisabled = String(!editing?.canUndo);
  part(root, "redo").ariaDisabled = String(!editing?.canRedo);
  root.classList.toggle("lab-locked", !editing?.canMove);
  root.dataset.hide = hidden.join(" ");
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Shown} frame
 * @param {boolean} atEnd
 * @param {boolean} isSecret Whether the total is kept from the user until the end.
 */
export function showSentence(root, view, { step, stage, sentence, ledger }, atEnd, isSecret) {
  const { total, prompt, ending, checks } = view;
  const place = `Update ${count(step)} of ${isSecret && !atEnd ? "?" : count(total)}.`;
  const said = step || stage || !prompt ? sentence : `${sentence} ${prompt}`;
  const words = [element("b", {}, place), ` ${said} `, element("b", {}, atEnd ? ending : "")];
  const lines = ledger.flatMap((line) =>
    line.map((text, i) => element(i === 1 ? "b" : "span", {}, text)),
  );
  replace(part(root, "sentence"), words);
  replace(part(root, "ledger"), lines);
  replace(
    part(root, "checks"),
    (atEnd ? checks : []).map((check) => element("li", {}, check)),
  );
}

/**
 * A screen reader would say the same words again if they were written again.
 * @param {HTMLElement} target
 * @param {(HTMLElement | string)[]} children
 */
function replace(target, children) {
  const made = element("div", {}, ...children);
  if (made.textContent !== target.textContent) target.replaceChildren(...made.childNodes);
}
