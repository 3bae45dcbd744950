import { heatCell, intervalText } from "#viewer/report/heat.js";
import { table } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { counted, percent } from "#viewer/ui/numbers.js";

/** @param {(string | number | null)[]} values */
const inOrder = (values) =>
  [...new Set(values)].sort((a, b) => `${a}`.localeCompare(`${b}`, "en", { numeric: true }));

/**
 * For each bot, its share of the points at each pair of values of two options. All have one scale.
 * @param {HeatMap} map
 * @param {string[]} bots
 * @param {number} players In a game.
 */
export function heatMaps(map, bots, players) {
  const rows = inOrder(map.cells.map(({ row }) => row));
  const columns = inOrder(map.cells.map(({ column }) => column));
  const even = 1 / players;
  const furthest = map.cells.reduce(
    (most, it) => Math.max(most, Math.abs((it.share ?? 0) - even)),
    0.02,
  );
  const byPlace = new Map(map.cells.map((it) => [`${it.bot}\0${it.row}\0${it.column}`, it]));

  /** @param {Form | undefined} form */
  const cell = (form) => {
    if (!form || form.share === null) return el("td", { class: "heat" });
    const { share, share_ci95, seats } = form;
    const title = `95% interval: ${intervalText(share_ci95, percent)}`;
    return heatCell((share - even) / furthest, percent(share), counted(seats, "seat"), title);
  };
  /** @param {string} bot */
  const figure = (bot) => {
    const lines = rows.map((row) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, `${map.rows} ${row}`),
        columns.map((column) => cell(byPlace.get(`${bot}\0${row}\0${column}`))),
      ),
    );
    const headings = ["", ...columns.map((column) => `${map.columns} ${column}`)];
    const caption = el("figcaption", { class: "name", title: bot }, bot);
    return el("figure", {}, caption, table(`Heat map of ${bot}`, headings, lines, "matrix"));
  };
  return el("div", { class: "heat-maps" }, bots.map(figure));
}
