// Single games of a tournament, each with the way to see it.

import { iconButton } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { whole } from "#viewer/ui/numbers.js";
import { copy, optionsText } from "#viewer/ui/shell.js";

/** @typedef {((number: number) => string) | undefined} GameLink Where a server shows a game. */

/**
 * @param {{number: number, command: string}} game
 * @param {string} about
 * @param {Node} body
 * @param {GameLink} linkOf
 */
function entry({ number, command }, about, body, linkOf) {
  const copier = iconButton("copy", "Copy the command", () => copy(command, "Command"));
  copier.dataset.key = `copy ${number}`;
  const watch = { class: "button", href: linkOf?.(number), "data-key": `watch ${number}` };
  return el(
    "li",
    {},
    el(
      "header",
      {},
      el("strong", {}, `Game ${number}`),
      el("span", { class: "hint" }, about),
      linkOf && el("a", { ...watch, "aria-label": `Watch game ${number}` }, "Watch"),
    ),
    body,
    el("div", { class: "command" }, el("code", {}, command), copier),
  );
}

/**
 * @param {StoredGame & {seat?: number}} game With the seat to pick out, if any.
 * @param {GameLink} linkOf
 */
export function gameEntry(game, linkOf, remark = "") {
  const seats = game.players.map(({ bot, score, status }, seat) =>
    el(
      "span",
      { class: seat === game.seat ? "picked" : "" },
      token(seat),
      el("span", { class: "name", title: bot }, bot),
      el("strong", {}, whole(score)),
      status !== "ok" && el("span", { class: "badge alarm" }, status),
    ),
  );
  const about = [remark, optionsText(game.options)].filter(Boolean).join(" · ");
  return entry(game, about, el("div", { class: "line-up" }, seats), linkOf);
}

/**
 * @param {Trouble} trouble
 * @param {GameLink} linkOf
 */
export function troubleEntry(trouble, linkOf) {
  const { bot, status, turn, detail } = trouble;
  const about = status === "ok" ? `${bot} reported errors` : `${bot}: ${status} in turn ${turn}`;
  return entry(trouble, about, el("pre", { class: "alarm" }, detail), linkOf);
}
