// A database's report as it grows, and the list of its games.

import { ask, keepDoing } from "#viewer/app/api.js";
import { gameEntry } from "#viewer/report/games.js";
import { ReportPage } from "#viewer/report/page.js";
import { botMenu } from "#viewer/report/parts.js";
import { dropSelection, patch } from "#viewer/report/patch.js";
import { button, card, field } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { amendLink, linkTo } from "#viewer/ui/link.js";
import { reasonOf } from "#viewer/ui/shell.js";

/** @param {RunReport} report */
const botsOf = (report) => (report.kind === "tuning" ? [] : report.standings.map(({ bot }) => bot));

/** @param {import("#viewer/app/app.js").Visit} visit */
export async function showTournament({ link, signal }) {
  const file = link.get("file");
  // The place in the list is kept in the address, so that Back and a reload return to it.
  let bot = link.get("bot") || null;
  /** For each page turned, the number that its games are below. */
  let ends = link.get("before")?.match(/\d+/g)?.map(Number) ?? [];
  const keepPlace = () => amendLink({ bot, before: ends.join("-") || null });
  /** @param {string} [stamp] Of the last answer. The server then says if nothing has changed. */
  const askForNews = (stamp) =>
    ask("tournament", { file, bot, before: ends.at(-1), stamp }, signal);
  let news = /** @type {RunNews} */ (await askForNews());

  /** @type {GameLink} */
  const linkOf = (number, turn) => linkTo({ page: "tournament-game", file, number, turn });
  /** @param {number[]} place */
  const turnTo = (place) => {
    ends = place;
    keepPlace();
    dropSelection();
    news.stamp = undefined;
    return refresh();
  };
  const whose = botMenu("Bot whose games are shown", ["", ...botsOf(news.report)], bot, () => {
    bot = whose.value || null;
    return turnTo([]);
  });
  const newer = button("Newer", () => turnTo(ends.slice(0, -1)));
  const older = button("Older", () => turnTo([...ends, news.games.at(-1)?.number ?? 0]));
  /** New games would push the one that is opened off the first page before the reader is back. */
  const holdFirstPage = (/** @type {Event} */ { target }) => {
    if (!news.live || ends.length > 0 || !(target instanceof HTMLAnchorElement)) return;
    ends = [news.games[0].number + 1];
    keepPlace();
  };
  const list = el("ol", { class: "games", click: holdFirstPage });
  const live = el("span", { class: "badge live" }, "live");
  const problem = el("p", { class: "notice alarm server-problem", role: "alert" });
  const page = new ReportPage(news.report, linkOf);

  const update = () => {
    newer.disabled = ends.length === 0;
    older.disabled = !news.more;
    live.hidden = !news.live;
    page.update(news.report);
    const bots = botsOf(news.report);
    patch(
      list,
      news.games.map((game) => gameEntry(game, linkOf, bots)),
    );
  };
  let asked = 0;
  const refresh = async () => {
    const ticket = ++asked;
    try {
      const answer = await askForNews(news.stamp);
      write(problem, "");
      if (ticket !== asked || "unchanged" in answer) return;
      // The file was deleted, and another run has taken its name.
      const { kind, seed } = answer.report;
      if (kind !== news.report.kind || seed !== news.report.seed) return location.reload();
      news = answer;
      update();
    } catch (error) {
      if (!signal.aborted) write(problem, `This page may be out of date. ${reasonOf(error)}`);
    }
  };
  let hadSelection = false;
  const catchUpAfterSelection = () => {
    const hasSelection = getSelection()?.type === "Range";
    if (hadSelection && !hasSelection) update();
    hadSelection = hasSelection;
  };
  document.addEventListener("selectionchange", catchUpAfterSelection, { signal });

  update();
  const filter = whose.length > 1 && field("of", whose);
  const games = card("Games", el("div", { class: "corner" }, filter, newer, older), list);
  page.open({ cards: [games, problem], actions: [live] });
  // A run that has stopped may be resumed, so the asking never ends.
  await keepDoing(refresh, 1000, signal);
}
