// What every page has: the bar at the top, and a way to say something.

import { iconButton } from "#viewer/ui/controls.js";
import { el, fill } from "#viewer/ui/dom.js";
import { logo } from "#viewer/ui/icons.js";
import { switchTheme } from "#viewer/ui/theme.js";

/** @typedef {import("#viewer/ui/dom.js").Child} Child */

const brand = el("a", { class: "brand" }, logo(), el("span", {}, "landgrab"));
const toast = el("div", { class: "toast", role: "status" });
let toastTimer = 0;

/** Makes the logo lead to the server's first page. */
export function linkHome() {
  brand.href = "#";
  brand.setAttribute("aria-label", "landgrab: first page");
}

/**
 * @param {{title: string, about?: Child, actions?: Child[]}} bar
 * @param {HTMLElement} main
 */
export function showPage({ title, about, actions = [] }, main) {
  document.title = `${title} · landgrab`;
  const heading = el("div", { class: "heading" }, el("h1", {}, title), el("p", {}, about));
  const tools = el("nav", {}, actions, iconButton("theme", "Light or dark", switchTheme));
  fill(document.body, el("header", { class: "bar" }, brand, heading, tools), main, toast);
}

/** @param {string} text */
export function say(text) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toast), 2500 + 40 * text.length);
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function showFailure(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const notice = el("p", { class: "notice alarm", role: "alert" }, reasonOf(error));
  showPage({ title: "This cannot be shown" }, el("main", { class: "sheet" }, notice));
}

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    say(`${what} copied`);
  } catch {
    prompt(`${what}:`, text);
  }
}

/**
 * Options as a line of text. Those that are off, or have no value, are left out.
 * @param {Options} options
 */
export const optionsText = (options) =>
  Object.entries(options)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name} ${value}`)
    .join(" · ");
