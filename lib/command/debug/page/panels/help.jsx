// What the pointer and the keys do.

/** @type {Record<string, [keys: string, effect: string][]>} */
const HELP = {
  Drawing: [
    ["Double-click", "Enter a parent. On the background, add a state"],
    ["Drag", "A state's round handle onto a state: add a transition"],
    ["Drag", "A state onto another, or in the outline: nest or reorder it"],
    ["A  F2  Delete", "Add a state; rename it; delete a state or a transition"],
    ["Enter  Escape", "Enter the selected parent; go back up"],
    ["Arrows  Alt+↑  Alt+↓", "Select a state; in the outline, reorder it"],
    ["+  -  0  Shift+arrows", "Zoom; fit; pan"],
    ["Ctrl+S  Ctrl+Z  Ctrl+Y", "Save; undo; redo. On a Mac, use ⌘"],
    ["X  F", "Show the text or the diagram; find a state"],
    ["Ctrl+Space  Escape", "In a field: offer names; take back what you typed"],
  ],
  Running: [
    ["Space", "Play or pause"],
    [",  .", "Previous or next transition or ignored event"],
    ["P  N", "Previous or next match of “Stop when”"],
    ["Home  End", "Go to the start; go to the end"],
    ["S  Z  /", "Type steps; step back; search the log"],
    ["O  D  C  L  T", "Go to the outline, diagram, characters, log or timeline"],
    ["←  →  +  -  0", "In the timeline: move; zoom; show all"],
  ],
};

export function Help() {
  return (
    <dialog id="help" aria-label="Help">
      <table>
        {Object.entries(HELP).map(([title, lines]) => (
          <tbody>
            <tr>
              <th colSpan={2}>{title}</th>
            </tr>
            {lines.map(([keys, effect]) => (
              <tr>
                <td>
                  {keys.split("  ").map((key) => (
                    <kbd>{key}</kbd>
                  ))}
                </td>
                <td>{effect}</td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      <form method="dialog">
        <a href="LICENSES.txt" target="_blank">
          Licences
        </a>{" "}
        <button class="primary">Close</button>
      </form>
    </dialog>
  );
}

export function showHelp() {
  document.querySelector("dialog")?.showModal();
}
