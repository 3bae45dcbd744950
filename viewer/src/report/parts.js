// Small pieces that the report pages share.

import { card, iconButton } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { botName, shortName } from "#viewer/ui/names.js";
import { clamp } from "#viewer/ui/numbers.js";
import { copy } from "#viewer/ui/shell.js";

/** @typedef {import("#viewer/ui/dom.js").Child} Child */

/** @param {string | false} text */
export const hint = (text) => text && el("p", { class: "hint" }, text);

/**
 * A card that keeps its elements when others come and go around it.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function keyedCard(title, ...content) {
  const section = card(title, ...content);
  section.dataset.key = title;
  return section;
}

/** @param {string[]} warnings */
export const warningList = (warnings) =>
  warnings.length > 0 &&
  el(
    "ul",
    { class: "warnings", "aria-label": "Warnings" },
    warnings.map((text) => el("li", { class: "notice" }, text)),
  );

/**
 * Text for a shell, with a button that copies it. Nothing if the text is empty.
 * @param {string} text
 * @param {string} what
 */
export const copyable = (text, what) =>
  text &&
  el(
    "div",
    { class: "command", "data-key": text },
    el("code", {}, text),
    iconButton("copy", `Copy the ${what}`, () => copy(text, `The ${what}`)),
  );

/**
 * A table's cell, tinted blue for good and orange for bad.
 * @param {number} merit From -1 to 1.
 * @param {string} text
 * @param {string} small
 * @param {string} title
 */
export function heatCell(merit, text, small, title) {
  const style = `--heat: ${Math.abs(clamp(merit, -1, 1))}`;
  return el(
    "td",
    { class: `heat ${merit < 0 ? "bad" : "good"}`, title, style },
    el("strong", {}, text),
    small && el("small", {}, small),
  );
}

/**
 * @param {string} bot
 * @param {string[]} bots All of the report's.
 */
export const botHeading = (bot, bots) => el("th", { scope: "row" }, botName(bot, bots));

/**
 * @param {Interval} interval
 * @param {(value: number) => string} text
 */
export const intervalText = ([low, high], text) =>
  low === null || high === null ? "unknown" : `${text(low)} to ${text(high)}`;

/**
 * A menu whose values are `bots`. An empty one stands for every bot.
 * @param {string} label
 * @param {string[]} bots
 * @param {string | null} chosen
 * @param {() => unknown} change
 */
export const botMenu = (label, bots, chosen, change) =>
  el(
    "select",
    { "aria-label": label, change },
    bots.map((bot) =>
      el(
        "option",
        { value: bot, selected: bot === chosen },
        shortName(bot, bots, 26) || "every bot",
      ),
    ),
  );
