// A replay from the server, which may still be growing.

import { ask, reelIn } from "#viewer/app/api.js";
import { Steering } from "#viewer/app/steering.js";
import { Film } from "#viewer/replay/film.js";
import { ReplayPage } from "#viewer/replay/page.js";
import { button } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { linkTo, numberIn } from "#viewer/ui/link.js";
import { reasonOf, say, showPage } from "#viewer/ui/shell.js";

/** @typedef {import("#viewer/app/api.js").Reel} Reel */
/** @typedef {import("#viewer/app/app.js").Visit} Visit */

/**
 * @param {Reel} reel
 * @param {import("#viewer/replay/playhead.js").Playhead} playhead
 * @param {boolean} isLive
 */
function actionsFor(reel, playhead, isLive) {
  const { film, signal } = playhead;
  const whatIf = () => (location.hash = linkTo({ page: "what-if", ...reel, turn: playhead.turn }));
  const stop = () => ask("stop", reel, signal).catch((error) => say(reasonOf(error)));
  const whileLive = isLive ? [el("span", { class: "badge live" }, "live")] : [];
  if (isLive && "game" in reel) whileLive.push(button("Stop", stop));
  const prune = () => film.isGrowing || whileLive.forEach((element) => element.remove());
  film.addEventListener("grow", prune, { signal });
  const file = { class: "button", download: `${film.heading.game}-${film.heading.seed}.jsonl.gz` };
  return [
    ...whileLive,
    ...(film.heading.game === "voronoi" ? [button("What if…", whatIf)] : []),
    ...("game" in reel ? [el("a", { ...file, href: `/replay?game=${reel.game}` }, "Save")] : []),
  ];
}

/**
 * Resolves when the whole film has come.
 * @param {Reel} reel
 * @param {Visit} visit
 */
async function screen(reel, { link, signal }) {
  showPage(
    { title: "Opening" },
    el("main", { class: "sheet hint" }, "Waiting for the first turn…"),
  );
  const { film: number, guest } = await ask("open", reel, signal);
  let chapters = 0;
  const nextNews = async () => {
    const news = await ask("film", { film: number, first: chapters }, signal);
    chapters += news.chapters.length;
    return news;
  };
  let news = await nextNews();
  while (!news.heading || news.chapters.length === 0) {
    if (news.error) throw new Error(news.error);
    news = await nextNews();
  }
  const film = new Film(news.heading);
  film.extend(news.chapters, news.ending, news.error);
  const hearMore = async () => {
    try {
      const { chapters, ending, error } = await nextNews();
      if (chapters.length > 0 || ending || error) film.extend(chapters, ending, error);
    } catch (error) {
      signal.throwIfAborted();
      film.extend([], null, reasonOf(error));
    }
  };
  const linkedTurn = numberIn(link, "turn");
  while (film.isGrowing && !news.live && film.last < (linkedTurn ?? 0)) await hearMore();

  const isLive = news.live && film.isGrowing;
  const steers = guest !== null && isLive;
  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  const extras = (playhead) => ({
    actions: actionsFor(reel, playhead, isLive),
    ...(steers ? new Steering(playhead, reel, guest).extras : {}),
  });
  await ReplayPage.open(film, { signal, turn: steers ? film.last : null, extras });
  while (film.isGrowing) await hearMore();
  return film;
}

/** @param {Visit} visit */
export async function showReplay(visit) {
  await screen(reelIn(visit.link), visit);
}

/**
 * From its replay if the tournament kept one, or else played again.
 * @param {Visit} visit
 */
export async function showTournamentGame(visit) {
  const { link, signal } = visit;
  const question = { file: link.get("file"), number: numberIn(link, "number") };
  const { recorded, ...reel } = await ask("tournament-game", question, signal);
  const { ending } = await screen(reel, visit);
  /** @param {Result} result */
  const scores = (result) => result.players.map(({ score }) => score).join(", ");
  if (ending?.end && scores(ending) !== scores(recorded)) {
    const text = `Played again, this game went differently. In the tournament it ended ${scores(recorded)}.`;
    document.querySelector(".stage")?.prepend(el("p", { class: "notice", role: "alert" }, text));
  }
}
