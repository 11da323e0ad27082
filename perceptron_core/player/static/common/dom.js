// Small helpers for the page. Text from Python goes in as text, never as markup.

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * The part of the player's markup with this name.
 * @param {HTMLElement} root
 * @param {string} name
 */
export function part(root, name) {
  return /** @type {HTMLElement} */ (root.querySelector(`[data-part="${name}"]`));
}

/**
 * Call `action` when the named button is pressed.
 * @param {HTMLElement} root
 * @param {string} name
 * @param {() => void} action
 */
export function button(root, name, action) {
  const found = /** @type {HTMLButtonElement} */ (part(root, name));
  found.addEventListener("click", action);
  return found;
}

/**
 * Attributes that make an element explain itself on hover and on focus.
 * @param {string} meaning
 */
export function explained(meaning) {
  return { tabindex: "0", "data-meaning": meaning, "aria-description": meaning };
}

/** @param {number} whole */
export const count = (whole) => whole.toLocaleString("en-US");

/**
 * Call `action` when the element's size changes.
 * @param {Element} watched
 * @param {() => void} action
 */
export function onResize(watched, action) {
  const observer = new ResizeObserver(action);
  observer.observe(watched);
  return observer;
}

/**
 * Set an element's text, unless it has that text already.
 * @param {Element} target
 * @param {string} text
 */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
