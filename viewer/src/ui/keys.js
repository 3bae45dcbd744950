import { iconButton } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";

/** @type {Record<string, string>} */
const keyNames = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/**
 * Whether the control with the focus has its own use for the key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select, textarea, input:not([type=range])")) return true;
  if (key === "Enter") return target.closest("button, a, summary") !== null;
  // A button that was clicked with the mouse keeps the focus, but should not keep the space bar.
  return key === " " && target.matches("button, summary") && !clicked.has(target);
}

/** @type {WeakSet<Element>} */
const clicked = new WeakSet();
addEventListener("pointerdown", ({ target }) => {
  const control = target instanceof Element && target.closest("button, summary");
  if (!control) return;
  clicked.add(control);
  control.addEventListener("blur", () => clicked.delete(control), { once: true });
});

/** @param {Shortcut[]} shortcuts */
function showHelp(shortcuts) {
  const rows = shortcuts.flatMap(({ keys, help }) => [
    el(
      "dt",
      {},
      keys.map((key) => el("kbd", {}, keyNames[key] ?? key)),
    ),
    el("dd", {}, help),
  ]);
  const dialog = el("dialog", { "aria-label": "Keys", close: () => dialog.remove() });
  const close = iconButton("close", "Close", () => dialog.close());
  dialog.append(el("header", {}, el("h2", {}, "Keys"), close), el("dl", {}, rows));
  document.body.appendChild(dialog).showModal();
}

/**
 * Listens for the keys, and returns the button that lists them. Of two with a key, the first wins.
 * @param {() => Shortcut[]} current
 * @param {AbortSignal} signal
 */
export function listenForKeys(current, signal) {
  /** @returns {Shortcut[]} */
  const all = () => [...current(), { keys: ["?"], help: "This list", act: () => showHelp(all()) }];
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    const shortcut = all().find(({ keys }) => keys.includes(event.key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.act(shortcut.keys.indexOf(event.key), event);
  };
  addEventListener("keydown", press, { signal });
  return iconButton("keys", "Keys", () => showHelp(all()));
}
