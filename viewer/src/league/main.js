// A page that `landgrab league publish` wrote.

import { LeaguePage } from "#viewer/league/page.js";
import { el } from "#viewer/ui/dom.js";

/** @param {LeagueData} data */
export function show(data) {
  /** @type {LeagueGameLink} */
  const linkOf = (number, turn) =>
    data.replays?.includes(number) ? `games/${number}.html${turn ? `#turn=${turn}` : ""}` : null;
  const actions = data.own ? [el("a", { class: "button", href: "errors.txt" }, "errors.txt")] : [];
  new LeaguePage(data, { linkOf, actions });
}
