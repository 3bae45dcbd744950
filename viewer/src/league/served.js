// A league in `landgrab serve`, which follows it as it runs.

import { ask, keepDoing } from "#viewer/app/api.js";
import { chosenRow, LeaguePage } from "#viewer/league/page.js";
import { labelOf } from "#viewer/league/tables.js";
import { button } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { amendLink, linkTo, numberIn, readLink } from "#viewer/ui/link.js";
import { reasonOf } from "#viewer/ui/shell.js";

const gamesAtFirst = 10;
const mostGamesListed = 2000;

/** @param {import("#viewer/app/app.js").Visit} visit */
export async function show({ link, signal }) {
  const file = link.get("file");
  // The address holds the version and the length of its list, so that Back returns to both.
  const listed = () => Math.min(numberIn(readLink(), "listed") || gamesAtFirst, mostGamesListed);
  const askForData = () =>
    ask("league", { file, version: readLink().get("version"), listed: listed() }, signal);

  const live = el("span", { class: "badge live" }, "live");
  const problem = el("p", { class: "notice alarm server-problem", role: "alert" });
  const more = button("More games", () => {
    const row = chosenRow(page.data);
    amendLink({ version: row && labelOf(row), listed: 3 * listed() });
    return refresh();
  });
  const page = new LeaguePage(await askForData(), {
    linkOf: (number, turn) => linkTo({ page: "league-game", file, number, turn }),
    chosen: () => (amendLink({ listed: null }), refresh()),
    actions: [live],
    below: [more, problem],
  });
  const updateControls = () => {
    const row = chosenRow(page.data);
    const count = (row && page.data.listed[labelOf(row)]?.length) ?? 0;
    more.hidden = count < listed() || count === mostGamesListed;
    live.hidden = !page.data.running;
  };

  let asked = 0;
  async function refresh() {
    const ticket = ++asked;
    try {
      const data = await askForData();
      write(problem, "");
      if (ticket === asked) page.update(data);
      updateControls();
    } catch (error) {
      if (!signal.aborted) write(problem, `This page may be out of date. ${reasonOf(error)}`);
    }
  }
  updateControls();
  await keepDoing(refresh, 1000, signal);
}
