import { el } from "#viewer/ui/dom.js";
import { clamp } from "#viewer/ui/numbers.js";

/**
 * A table's cell, tinted blue for good and orange for bad.
 * @param {number} merit From -1 to 1.
 * @param {string} text
 * @param {string} small
 * @param {string} title
 */
export function heatCell(merit, text, small, title) {
  const cell = el("td", { class: `heat ${merit < 0 ? "bad" : "good"}`, title });
  cell.append(el("strong", {}, text), el("small", {}, small));
  cell.style.setProperty("--heat", `${Math.abs(clamp(merit, -1, 1))}`);
  return cell;
}

/** @param {string} bot */
export const botHeading = (bot) =>
  el("th", { scope: "row" }, el("span", { class: "name", title: bot }, bot));

/**
 * @param {Interval} interval
 * @param {(value: number) => string} text
 */
export const intervalText = ([low, high], text) =>
  low === null || high === null ? "unknown" : `${text(low)} to ${text(high)}`;
