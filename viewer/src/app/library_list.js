// The list of games and files on the server's first page.

import { gameModule } from "#viewer/game_modules.js";
import { el } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { linkTo } from "#viewer/ui/link.js";
import { botName } from "#viewer/ui/names.js";
import { counted, whole } from "#viewer/ui/numbers.js";
import { reasonOf } from "#viewer/ui/shell.js";

/** @typedef {LibraryEntry & {kind: string, name: string, href: string, about: string}} Row */

const sections = {
  game: "Games of this server",
  league: "Leagues",
  tournament: "Tournaments, comparisons and tunings",
  replay: "Replays",
  position: "Positions",
};
const mostBotsShown = 6;
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/**
 * @param {LibraryEntry} entry
 * @param {(string | undefined)[]} remarks
 */
const aboutOf = ({ seed, games, cut_short, modified }, ...remarks) =>
  [
    ...remarks,
    cut_short && "cut short",
    games !== undefined && counted(games, "game"),
    seed && `seed ${seed}`,
    dateFormat.format(1000 * modified),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * @param {Library} library
 * @param {ServedGame[]} games
 * @returns {Row[]}
 */
function rowsOf(library, games) {
  /** @param {LibraryEntry} entry */
  const titleOf = ({ game }) => games.find(({ name }) => name === game)?.title ?? "";
  return [
    ...library.games.map((it) => ({
      ...it,
      kind: "game",
      name: titleOf(it),
      href: linkTo({ page: "replay", game: it.number }),
      about: aboutOf(it, reasonOf(it.error)),
    })),
    ...library.files.map((it) => {
      const page = (it.kind === "position" && gameModule(it.game).positionPage) || it.kind;
      // The served folder may itself be a league.
      const name = it.name === "." ? (library.folder.split("/").at(-1) ?? "") : it.name;
      return {
        ...it,
        name,
        href: linkTo({ page, file: it.name }),
        about: aboutOf(it, titleOf(it), it.command),
      };
    }),
  ];
}

/**
 * @param {Row} row
 * @param {{files: string[], bots: string[]}} others The names from which its own must differ.
 */
function rowElement({ kind, name, href, about, live, players = [], scores, ranks }, others) {
  const hasSeats = kind === "game" || kind === "replay";
  const bots = players.slice(0, mostBotsShown).map((bot, seat) => {
    const score = scores?.[seat];
    return el(
      "span",
      {},
      hasSeats && seat < 4 && token(seat),
      botName(bot, others.bots),
      score !== undefined &&
        el("span", { class: ranks?.[seat] === 1 ? "badge winner" : "badge" }, whole(score)),
    );
  });
  const more = players.length - mostBotsShown;
  return el(
    "a",
    { href, "data-key": href },
    el("strong", {}, botName(name, others.files)),
    live && el("span", { class: "badge live" }, "live"),
    el("span", { class: "hint" }, about),
    el("span", { class: "line-up" }, bots, more > 0 && el("span", {}, `and ${more} more`)),
  );
}

/**
 * A heading and a list for each kind of thing. A row is shown if it has every word of the search.
 * @param {Library} library
 * @param {ServedGame[]} games
 * @param {string} search
 */
export function libraryList(library, games, search) {
  const words = search.toLowerCase().split(/\s+/);
  const rows = rowsOf(library, games).filter(({ name, players, scores, about, live }) => {
    const text = [name, players, scores, about, live ? "live" : ""].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const others = {
    files: rows.map(({ name }) => name),
    bots: [...new Set(rows.flatMap(({ players = [] }) => players))],
  };
  return Object.entries(sections).flatMap(([kind, title]) => {
    const links = rows.filter((row) => row.kind === kind).map((row) => rowElement(row, others));
    return links.length > 0 ? [el("h3", {}, title), el("div", { class: "library" }, links)] : [];
  });
}
