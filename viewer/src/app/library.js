// The server's first page: ways to start something, and what its folder holds.

import { ask, keepDoing } from "#viewer/app/api.js";
import { optionFields, seatFields, startForm } from "#viewer/app/forms.js";
import { gameModule } from "#viewer/game_modules.js";
import { card, Segments } from "#viewer/ui/controls.js";
import { el, fill, refill, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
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
  const holder = el("div", { class: "form-holder" }, forms[0]);
  const titles = games.map(({ title }) => title);
  const choice = new Segments("Game", titles, 0, () => fill(holder, forms[choice.index]));
  return card("Watch a game", choice.element, holder);
}

/**
 * @param {Library} library
 * @param {ServedGame[]} games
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
      source: { game: it.number },
      aside: it.error,
    })),
    ...library.files.map((it) => ({
      ...it,
      source: { file: it.name },
      aside: [titleOf(it.game), dateFormat.format(1000 * it.modified)].filter(Boolean).join(" · "),
    })),
  ].filter(({ name, players = [] }) => `${name} ${players}`.toLowerCase().includes(filter));

  return shelves.flatMap(({ kind, title, page }) => {
    const links = entries
      .filter((entry) => entry.kind === kind)
      .map(({ name, players = [], live, source, aside }) => {
        const href = linkTo({ page, ...source });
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
    return links.length > 0 ? [el("h3", {}, title), el("div", { class: "library" }, links)] : [];
  });
}

/** @param {Visit} visit */
export async function showLibrary(visit) {
  const { games, signal } = visit;
  let library = await ask("library", {}, signal);
  const filter = el("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  const contents = el("div");
  const problem = el("p", { class: "notice alarm", role: "alert" });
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
    { class: "start-cards" },
    watchCard(visit),
    games.map((game) => gameModule(game.name).homeCard?.(game, signal)),
  );
  const browser = card("Library", el("div", { class: "corner" }, filter), contents);
  const main = el("main", { class: "sheet" }, problem, starters, browser);
  showPage({ title: "Workbench", about: library.folder }, main);

  const refresh = async () => {
    const before = JSON.stringify(library);
    try {
      library = await ask("library", {}, signal);
      write(problem, "");
    } catch (error) {
      write(problem, reasonOf(error));
    }
    if (JSON.stringify(library) !== before) update();
  };
  await keepDoing(refresh, 2000, signal);
}
