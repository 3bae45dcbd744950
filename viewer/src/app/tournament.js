// A tournament's report as it runs, and its games.

import { ask, keepDoing } from "#viewer/app/api.js";
import { gameEntry } from "#viewer/report/games.js";
import { ReportPage } from "#viewer/report/page.js";
import { button, card, field, menu } from "#viewer/ui/controls.js";
import { el, refill } from "#viewer/ui/dom.js";
import { linkTo } from "#viewer/ui/link.js";
import { reasonOf, say } from "#viewer/ui/shell.js";

/** @param {import("#viewer/app/app.js").Visit} visit */
export async function showTournament({ link, signal }) {
  const file = link.get("file");
  let news = await ask("tournament", { file }, signal);
  /** For each page turned, the number that its games are below. @type {number[]} */
  const ends = [];

  /** @param {number} number */
  const linkOf = (number) => linkTo({ page: "tournament-game", file, number });
  const bots = news.report.standings.map(({ bot }) => bot);
  const whose = menu("Bot whose games are shown", ["every bot", ...bots], () => {
    ends.length = 0;
    refresh();
  });
  const newer = button("Newer", () => (ends.pop(), refresh()));
  const older = button("Older", () => (ends.push(news.games.at(-1)?.number ?? 0), refresh()));
  const list = el("ol", { class: "games" });
  const live = el("span", { class: "badge live" }, "live");
  const tools = el("div", { class: "corner" }, field("of", whose), newer, older);
  const page = new ReportPage({ linkOf, cards: [card("Games", tools, list)], actions: [live] });

  let shown = "";
  const update = () => {
    newer.disabled = ends.length === 0;
    older.disabled = !news.more;
    if (shown === JSON.stringify(news)) return;
    shown = JSON.stringify(news);
    page.show(news.report);
    live.hidden = !news.live;
    const entries = news.games.map((game) => gameEntry(game, linkOf));
    refill(list, entries);
  };
  let asked = 0;
  const refresh = async () => {
    const question = { file, before: ends.at(-1), bot: bots[whose.selectedIndex - 1] };
    const ticket = ++asked;
    try {
      const answer = await ask("tournament", question, signal);
      if (ticket === asked) news = answer;
      update();
    } catch (error) {
      if (!signal.aborted) say(reasonOf(error));
    }
  };
  update();
  await keepDoing(async () => (news.live ? refresh() : undefined), 1000, signal);
}
