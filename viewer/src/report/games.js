// Single games of a run, each with the way to see it.

import { copyable } from "#viewer/report/parts.js";
import { el } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { botName } from "#viewer/ui/names.js";
import { whole } from "#viewer/ui/numbers.js";
import { optionsText } from "#viewer/ui/shell.js";

/**
 * @param {StoredGame & {seat?: number}} game With the seat to underline, if any.
 * @param {GameLink} linkOf
 * @param {string[]} bots The names that these must be told from.
 */
export function gameEntry(game, linkOf, bots, remark = "") {
  const { number, players } = game;
  const names = [...bots, ...players.map(({ bot }) => bot)];
  const seats = players.map(({ bot, score, status }, seat) =>
    el(
      "span",
      { class: seat === game.seat ? "picked" : "" },
      token(seat),
      botName(bot, names),
      el("strong", {}, whole(score)),
      status !== "ok" && el("span", { class: "badge alarm" }, status),
    ),
  );
  const watch = { class: "button", href: linkOf?.(number), "aria-label": `Watch game ${number}` };
  return el(
    "li",
    { "data-key": `game ${number} ${game.seat}` },
    el(
      "header",
      {},
      el("strong", {}, `Game ${number}`),
      el(
        "span",
        { class: "hint" },
        [remark, optionsText(game.options)].filter(Boolean).join(" · "),
      ),
      linkOf && el("a", watch, "Watch"),
    ),
    el("div", { class: "line-up" }, seats),
    copyable(game.command, "command"),
  );
}
