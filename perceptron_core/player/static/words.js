// The player's text: the figures along the top, the notice, the key and the step's sentence.

/** @import { Frame, Reply, View } from "./types.js" */
import { count, element, explained, part, write } from "./dom.js";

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
 * @param {Reply} reply
 */
export function showEditing(root, { view, editing }) {
  const notice = editing?.refusal
    ? { kind: "refusal", text: editing.refusal, offer: null }
    : view.notice;
  part(root, "notice").hidden = !notice;
  part(root, "notice").dataset.kind = notice?.kind;
  write(part(root, "notice-text"), notice?.text ?? "");
  part(root, "offer").hidden = !notice?.offer;
  write(part(root, "offer"), notice?.offer?.label ?? "");
  write(part(root, "title"), editing?.title ?? "");
  part(root, "undo").ariaDisabled = String(!editing?.canUndo);
  part(root, "redo").ariaDisabled = String(!editing?.canRedo);
  root.classList.toggle("lab-locked", Boolean(editing?.locked));
  root.dataset.hide = editing?.hidden.join(" ") ?? "";
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Frame} frame
 * @param {boolean} atEnd
 */
export function showSentence(
  root,
  { total, ending, checks, veiled },
  { step, sentence, ledger },
  atEnd,
) {
  const place = `Update ${count(step)} of ${veiled && !atEnd ? "?" : count(total)}.`;
  const told = veiled && atEnd && /^Separable, but/.test(ending) ? "The run stops here." : ending;
  const said = veiled ? sentence.replace(/ Press Step to .*/, "") : sentence;
  const words = [element("b", {}, place), ` ${said} `, element("b", {}, atEnd ? told : "")];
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
