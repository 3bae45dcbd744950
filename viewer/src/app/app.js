// The pages of `landgrab serve`. The address names the one on show.

import { showLibrary } from "#viewer/app/library.js";
import { showTournament } from "#viewer/app/tournament.js";
import { showReplay, showTournamentGame } from "#viewer/app/watch.js";
import { gameModules } from "#viewer/game_modules.js";
import { readLink } from "#viewer/ui/link.js";
import { linkHome } from "#viewer/ui/shell.js";

/**
 * @typedef {object} Visit
 * @property {ServedGame[]} games
 * @property {URLSearchParams} link
 * @property {AbortSignal} signal Ends with the visit.
 */

/** @type {Map<string | null, (visit: Visit) => Promise<void>>} */
const pages = new Map([
  ["replay", showReplay],
  ["tournament", showTournament],
  ["tournament-game", showTournamentGame],
  ...Object.values(gameModules).flatMap(({ pages = {} }) => Object.entries(pages)),
]);

/** @param {ServedGame[]} games */
export function runApp(games) {
  let visit = new AbortController();
  const route = () => {
    visit.abort();
    visit = new AbortController();
    const link = readLink();
    (pages.get(link.get("page")) ?? showLibrary)({ games, link, signal: visit.signal });
  };
  linkHome();
  addEventListener("hashchange", route);
  route();
}
