// A replay from the server, which may still be growing.

import { ask, sourceIn } from "#viewer/app/api.js";
import { gameModule } from "#viewer/game_modules.js";
import { Replay } from "#viewer/replay/replay.js";
import { ReplayPage } from "#viewer/replay/page.js";
import { button } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { numberIn } from "#viewer/ui/link.js";
import { reasonOf, say, showPage } from "#viewer/ui/shell.js";

/** @typedef {import("#viewer/app/app.js").Visit} Visit */

/**
 * @param {ReplaySource} source
 * @param {import("#viewer/replay/playhead.js").Playhead} playhead
 * @param {boolean} isLive
 */
function actionsFor(source, playhead, isLive) {
  const { replay, signal } = playhead;
  const stop = () => ask("stop", source, signal).catch((error) => say(reasonOf(error)));
  const whileLive = isLive ? [el("span", { class: "badge live" }, "live")] : [];
  if (isLive && "game" in source) whileLive.push(button("Stop", stop));
  const prune = () => replay.isGrowing || whileLive.forEach((element) => element.remove());
  replay.addEventListener("grow", prune, { signal });
  const file = {
    class: "button",
    download: `${replay.header.game}-${replay.header.seed}.jsonl.gz`,
  };
  return [
    ...whileLive,
    ...(gameModule(replay.header.game).replayActions?.(playhead, source) ?? []),
    ...("game" in source
      ? [el("a", { ...file, href: `/replay?game=${source.game}` }, "Save")]
      : []),
  ];
}

/**
 * Resolves when the whole replay has come.
 * @param {ReplaySource} source
 * @param {Visit} visit
 */
async function screen(source, { link, signal }) {
  showPage(
    { title: "Opening" },
    el("main", { class: "sheet hint" }, "Waiting for the first turn…"),
  );
  const { film: number, guest } = await ask("open", source, signal);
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
  const replay = new Replay(news.heading, gameModule(news.heading.game).marks);
  replay.extend(news.chapters, news.ending, news.error);
  const hearMore = async () => {
    try {
      const { chapters, ending, error } = await nextNews();
      if (chapters.length > 0 || ending || error) replay.extend(chapters, ending, error);
    } catch (error) {
      signal.throwIfAborted();
      replay.extend([], null, reasonOf(error));
    }
  };
  const linkedTurn = numberIn(link, "turn");
  while (replay.isGrowing && !news.live && replay.last < (linkedTurn ?? 0)) await hearMore();

  const isLive = news.live && replay.isGrowing;
  const steers = guest !== null && isLive;
  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  const extras = (playhead) => [
    { actions: actionsFor(source, playhead, isLive) },
    (steers && gameModule(replay.header.game).humanControls?.(playhead, source, guest)) || {},
  ];
  await ReplayPage.open(replay, { signal, turn: steers ? replay.last : null, extras });
  while (replay.isGrowing) await hearMore();
  return replay;
}

/** @param {Visit} visit */
export async function showReplay(visit) {
  await screen(sourceIn(visit.link), visit);
}

/**
 * From its replay if the tournament kept one, or else played again.
 * @param {Visit} visit
 */
export async function showTournamentGame(visit) {
  const { link, signal } = visit;
  const question = { file: link.get("file"), number: numberIn(link, "number") };
  const { recorded, ...source } = await ask("tournament-game", question, signal);
  const { ending } = await screen(source, visit);
  /** @param {Result} result */
  const scores = (result) => result.players.map(({ score }) => score).join(", ");
  if (ending?.end && scores(ending) !== scores(recorded)) {
    const text = `Played again, this game went differently. In the tournament it ended ${scores(recorded)}.`;
    document
      .querySelector(".board-card")
      ?.prepend(el("p", { class: "notice", role: "alert" }, text));
  }
}
