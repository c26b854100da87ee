// Keys, for the whole page and for single panels.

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
    const typed = `select, input:not([type=checkbox]), .cm-editor *${key === " " || key === "Enter" ? ", button, input" : ""}`;
    const owners = hasControl
      ? key === "s"
        ? "dialog *"
        : "dialog *, input:not([type=checkbox])"
      : `dialog *, ${typed}`;
    if (!action || event.defaultPrevented || (event.target instanceof Element && event.target.matches(owners))) return;
    event.preventDefault();
    action(event);
  };
}

/** A control that was used with the pointer gives up the focus, or the next key would go to it. */
export function releaseClickedControls() {
  let isByPointer = false;
  /** @param {Event} event */
  const release = ({ type, target }) => {
    const control =
      target instanceof Element ? target.closest(type === "click" ? "button, [type=checkbox]" : "select") : null;
    if (isByPointer && control instanceof HTMLElement) control.blur();
  };
  addEventListener("pointerdown", () => (isByPointer = true), true);
  addEventListener("keydown", () => (isByPointer = false), true);
  addEventListener("click", release);
  addEventListener("change", release);
}
