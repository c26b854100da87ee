// Keys, for the whole page and for single panels.

/** The key that was last pressed; empty if the pointer has been pressed since. */
let lastKey = "";

export function isTabbing() {
  return lastKey === "Tab";
}

/**
 * @param {EventTarget | null} target
 * @param {string} key
 * @param {boolean} hasControl
 */
function isForControl(target, key, hasControl) {
  if (!(target instanceof Element)) return false;
  if (target.matches("dialog *")) return true;
  if (hasControl) return key !== "s" && target.matches("input:not([type=checkbox])");
  if (target.matches("button, [type=checkbox]")) return key === " " || key === "Enter";
  return target.matches("select, input, .cm-editor *");
}

/**
 * A handler that runs the action for a key, unless the key is typed into a field or belongs to the
 * browser. Letters are in lower case, after `Alt+` or `Ctrl+`, which stands for ⌘ too.
 * @param {Record<string, (event: KeyboardEvent) => unknown>} actions
 */
export function onKeys(actions) {
  return (/** @type {KeyboardEvent} */ event) => {
    const hasControl = event.ctrlKey || event.metaKey;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actions[`${hasControl ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${key}`];
    if (!action || event.defaultPrevented || isForControl(event.target, key, hasControl)) return;
    event.preventDefault();
    action(event);
  };
}

/** A control that was used with the pointer gives up the focus, or the next key would go to it. */
export function releaseClickedControls() {
  /** @param {Event} event */
  const release = ({ type, target }) => {
    const control =
      target instanceof Element ? target.closest(type === "click" ? "button, [type=checkbox]" : "select") : null;
    if (!lastKey && control instanceof HTMLElement) control.blur();
  };
  addEventListener("pointerdown", () => (lastKey = ""), true);
  addEventListener("keydown", ({ key }) => (lastKey = key), true);
  addEventListener("click", release);
  addEventListener("change", release);
}
