// The player's keys work anywhere on the page, unless the control in focus has a use for them.

const TYPED_IN = "input:not([type=checkbox]), textarea, select, [role=listbox], [role=dialog]";
const PRESSED = "button, summary, a, input, [role=radio], [role=tab], [role=slider]";

/**
 * @param {HTMLElement} root
 * @param {Record<string, () => void>} actions By key, such as "Home" or "Ctrl+Shift+z".
 * @param {AbortSignal} signal
 */
export function listenForKeys(root, actions, signal) {
  // A button that was clicked keeps the focus, but its user does not expect Space to press it.
  let focusByKeyboard = false;
  const options = { signal, capture: true };
  document.addEventListener("pointerdown", () => (focusByKeyboard = false), options);

  /** @param {KeyboardEvent} event */
  const actionFor = (event) => {
    const command = event.ctrlKey || event.metaKey;
    const shift = event.shiftKey ? "Shift+" : "";
    const name = command ? `Ctrl+${shift}${event.key.toLowerCase()}` : shift + event.key;
    const target = /** @type {HTMLElement} */ (event.target);
    const ours = root.contains(target);
    const typing = target.closest(TYPED_IN) && !(ours && (!focusByKeyboard || name === " "));
    const pressing = focusByKeyboard && target.closest(PRESSED) && (name === " " || !ours);
    return event.altKey || typing || pressing ? undefined : actions[name];
  };

  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    document.addEventListener(
      type,
      (event) => {
        if (event.key === "Tab") focusByKeyboard = true;
        const action = actionFor(event);
        if (!action) return;
        event.preventDefault();
        event.stopPropagation();
        if (type === "keydown") action();
      },
      options,
    );
  }
}
