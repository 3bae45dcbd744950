// The server's first page: ways to start something, and what its folder holds.

import { ask, keepDoing } from "#viewer/app/api.js";
import { recall, remember } from "#viewer/app/form_memory.js";
import { optionFields, seatFields, startForm } from "#viewer/app/forms.js";
import { libraryList } from "#viewer/app/library_list.js";
import { gameModule } from "#viewer/game_modules.js";
import { card, Segments } from "#viewer/ui/controls.js";
import { el, fill, refill, write } from "#viewer/ui/dom.js";
import { amendLink } from "#viewer/ui/link.js";
import { reasonOf, showPage } from "#viewer/ui/shell.js";

/** @typedef {import("#viewer/app/app.js").Visit} Visit */

/** @param {Visit} visit */
function watchCard({ games, signal }) {
  const forms = games.map((game) => {
    const [seats, options] = [seatFields(game), optionFields(game)];
    const question = () => ({ game: game.name, bots: seats.read(), options: options.read() });
    return startForm(
      {
        verb: "Start",
        memory: `watch ${game.name}`,
        fields: [seats.element, options.element],
        question,
      },
      signal,
    );
  });
  const first = Math.max(
    0,
    games.findIndex(({ name }) => name === recall("game")),
  );
  const holder = el("div", { class: "form-holder" }, forms[first]);
  const titles = games.map(({ title }) => title);
  const choice = new Segments("Game", titles, first, () => {
    fill(holder, forms[choice.index]);
    remember("game", games[choice.index].name);
  });
  return card("Watch a game", choice.element, holder);
}

/** @param {Visit} visit */
export async function showLibrary(visit) {
  const { games, link, signal } = visit;
  let library = await ask("library", {}, signal);
  const search = el("input", { type: "search", "aria-label": "Search", value: link.get("search") });
  search.placeholder = "Search bots, files, dates";
  const contents = el("div");
  const problem = el("p", { class: "notice alarm", role: "alert" });
  const update = () => {
    const found = libraryList(library, games, search.value);
    const advice = [
      "Nothing yet. Files from ",
      el("code", {}, "play --replay"),
      " and ",
      el("code", {}, "tournament --out"),
      " appear here.",
    ];
    refill(
      contents,
      found.length > 0 ? found : el("p", { class: "hint" }, search.value ? "No match." : advice),
      !library.complete &&
        el("p", { class: "hint" }, "The folder holds more: serve a smaller one."),
    );
  };
  search.addEventListener("input", () => {
    amendLink({ search: search.value || null });
    update();
  });
  update();
  const starters = el(
    "div",
    { class: "start-cards" },
    watchCard(visit),
    games.map((game) => gameModule(game.name).homeCard?.(game, signal)),
  );
  const browser = card("Library", el("div", { class: "corner" }, search), contents);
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
