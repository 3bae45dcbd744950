// The server's first page: ways to start something, and what its folder holds.

import { ask, keepDoing } from "#viewer/app/api.js";
import { optionFields, seatFields, startForm } from "#viewer/app/forms.js";
import { card, Segments } from "#viewer/ui/controls.js";
import { el, fill, refill, write } from "#viewer/ui/dom.js";
import { emblem, token } from "#viewer/ui/icons.js";
import { linkTo } from "#viewer/ui/link.js";
import { reasonOf, showPage } from "#viewer/ui/shell.js";

/** @typedef {import("#viewer/app/app.js").Visit} Visit */

const shelves = [
  { kind: "game", title: "Games of this server", page: "replay" },
  { kind: "tournament", title: "Tournaments", page: "tournament" },
  { kind: "replay", title: "Replays", page: "replay" },
  { kind: "position", title: "Positions", page: "what-if" },
];
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Visit} visit */
function watchCard({ games, signal }) {
  const forms = games.map((game) => {
    const [seats, options] = [seatFields(game), optionFields(game)];
    const question = () => ({ game: game.name, bots: seats.read(), options: options.read() });
    return startForm("Start", [seats.element, options.element], question, signal);
  });
  const holder = el("div", { class: "grow" }, forms[0]);
  const titles = games.map(({ title }) => title);
  const choice = new Segments("Game", titles, 0, () => fill(holder, forms[choice.index]));
  return card("Watch a game", choice.element, holder);
}

/** @param {Visit} visit */
function playCard({ games, signal }) {
  const game = games.find(({ name }) => name === "bttc");
  if (!game) return null;
  const [seats, options] = [seatFields(game, 1), optionFields(game, ["start"])];
  const you = el("div", { class: "seat" }, token(0), el("strong", {}, "You"));
  seats.element.prepend(you);
  const bots = () => ["you", ...seats.read()];
  const question = () => ({ game: game.name, guest: 0, bots: bots(), options: options.read() });
  return card(
    `Play ${game.title}`,
    el("p", { class: "hint" }, "Steer with the arrow keys. Surround cells to take them all."),
    startForm("Play", [seats.element, options.element], question, signal),
  );
}

const whatIfCard = () =>
  card(
    "What if?",
    el(
      "p",
      { class: "hint" },
      "Place Voronoi units by hand, and see at once who holds what and who would be cut off. " +
        "Then let bots play on. Any day of a replay can be the start, too.",
    ),
    emblem(),
    el("a", { class: "button", href: linkTo({ page: "what-if" }) }, "Open an empty board"),
  );

/**
 * @param {import("#viewer/app/api.js").Library} library
 * @param {GameOnOffer[]} games
 * @param {string} filter
 */
function shelvesOf(library, games, filter) {
  /** @param {string | undefined} name */
  const titleOf = (name) => games.find((game) => game.name === name)?.title ?? "";
  const entries = [
    ...library.games.map((it) => ({
      ...it,
      kind: "game",
      name: titleOf(it.game),
      reel: { game: it.number },
      aside: it.error,
    })),
    ...library.files.map((it) => ({
      ...it,
      reel: { file: it.name },
      aside: [titleOf(it.game), dateFormat.format(1000 * it.modified)].filter(Boolean).join(" · "),
    })),
  ].filter(({ name, players = [] }) => `${name} ${players}`.toLowerCase().includes(filter));

  return shelves.flatMap(({ kind, title, page }) => {
    const links = entries
      .filter((entry) => entry.kind === kind)
      .map(({ name, players = [], live, reel, aside }) => {
        const href = linkTo({ page, ...reel });
        const seats = players
          .slice(0, 4)
          .map((bot, seat) => el("span", {}, token(seat), el("span", { class: "name" }, bot)));
        return el(
          "a",
          { href, "data-key": href },
          el("strong", { class: "name" }, name),
          live && el("span", { class: "badge live" }, "live"),
          el("span", { class: "line-up" }, seats),
          el("span", { class: "hint" }, aside),
        );
      });
    return links.length > 0 ? [el("h3", {}, title), el("div", { class: "shelf" }, links)] : [];
  });
}

/** @param {Visit} visit */
export async function showLibrary(visit) {
  const { games, signal } = visit;
  let library = await ask("library", {}, signal);
  const filter = el("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  const contents = el("div");
  const complaint = el("p", { class: "notice alarm", role: "alert" });
  const update = () => {
    const found = shelvesOf(library, games, filter.value.trim().toLowerCase());
    const advice =
      "Nothing yet. `play --replay` and `tournament --out` write files that show here.";
    refill(
      contents,
      found.length > 0 ? found : el("p", { class: "hint" }, filter.value ? "No match." : advice),
      !library.complete &&
        el("p", { class: "hint" }, "The folder holds more: serve a smaller one."),
    );
  };
  filter.addEventListener("input", update);
  update();
  const starters = el(
    "div",
    { class: "starters" },
    watchCard(visit),
    playCard(visit),
    whatIfCard(),
  );
  const browser = card("Library", el("div", { class: "corner" }, filter), contents);
  const main = el("main", { class: "sheet" }, complaint, starters, browser);
  showPage({ title: "Workbench", about: library.folder }, main);

  const refresh = async () => {
    const before = JSON.stringify(library);
    try {
      library = await ask("library", {}, signal);
      write(complaint, "");
    } catch (error) {
      write(complaint, reasonOf(error));
    }
    if (JSON.stringify(library) !== before) update();
  };
  await keepDoing(refresh, 2000, signal);
}
