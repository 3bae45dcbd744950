// The light and dark themes, and the style sheet's colours for code that draws on a canvas.

import { el } from "#viewer/ui/dom.js";

const storageKey = "landgrab-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** Sends "change". */
export const theme = new EventTarget();

function readPalette() {
  const probe = root.appendChild(el("span", { hidden: true }));
  /** @param {string} name */
  const colour = (name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const seats = [0, 1, 2, 3];
  const colours = {
    paper: colour("card"),
    ink: colour("ink"),
    faintInk: colour("faint-ink"),
    rule: colour("rule"),
    unowned: colour("unowned"),
    seats: seats.map((seat) => colour(`seat-${seat}`)),
    grounds: seats.map((seat) => colour(`ground-${seat}`)),
    font: getComputedStyle(root).getPropertyValue("--sans"),
  };
  probe.remove();
  return colours;
}

/** @type {ReturnType<typeof readPalette> | null} */
let current = null;

export const palette = () => (current ??= readPalette());

function announce() {
  current = null;
  theme.dispatchEvent(new Event("change"));
}

export function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
  root.dataset.theme = isDark ? "light" : "dark";
  announce();
  try {
    localStorage.setItem(storageKey, root.dataset.theme);
  } catch {
    // Some browsers give a file no storage. The choice then lasts for this page.
  }
}

try {
  const stored = localStorage.getItem(storageKey);
  if (stored) root.dataset.theme = stored;
} catch {
  // As above.
}
systemIsDark.addEventListener("change", announce);
