import { botHeading, intervalText } from "#viewer/report/heat.js";
import { table } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { clamp, milliseconds, percent, short, ticksOver, whole } from "#viewer/ui/numbers.js";

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {(row: Standing) => [number | null, Interval]} of
 * @property {(value: number) => string} text
 * @property {(value: number) => string} tick
 */

/** @type {Figure[]} */
export const figures = [
  {
    name: "Mean score",
    of: (row) => [row.mean_score, row.ci95],
    text: (value) => (value >= 1000 ? whole(value) : value.toFixed(1)),
    tick: short,
  },
  {
    name: "Mean place",
    of: (row) => [row.mean_place, row.place_ci95],
    text: (value) => value.toFixed(2),
    tick: short,
  },
  {
    name: "Share",
    of: (row) => [row.share, row.share_ci95],
    text: percent,
    tick: (value) => `${short(100 * value)}%`,
  },
  {
    name: "Rating",
    of: (row) => [row.rating, row.rating_ci95],
    text: (value) => value.toFixed(1),
    tick: short,
  },
];

/**
 * Each bot's figure, as a dot on a bar that is its 95% interval.
 * @param {TournamentReport} report
 * @param {Figure} figure
 */
export function standingsTable({ standings, conduct }, figure) {
  const values = standings
    .filter((row) => row.games > 0)
    .flatMap((row) => figure.of(row).flat())
    .filter((value) => value !== null);
  const ticks = values.length ? ticksOver(Math.min(...values), Math.max(...values), 4) : [0, 1];
  const [first, last] = [ticks[0], ticks[ticks.length - 1]];
  /** @param {number} value */
  const along = (value) => 100 * clamp((value - first) / (last - first), 0, 1);

  /** @param {Standing} row */
  const errorBar = (row) => {
    const [mean, [low, high]] = figure.of(row);
    if (mean === null) return null;
    const [from, to] = [along(low ?? first), along(high ?? last)];
    return el(
      "div",
      { class: "error-bar", "aria-hidden": "true", style: `--ticks: ${ticks.length - 1}` },
      el("i", { style: `left: ${from}%; width: ${to - from}%` }),
      el("b", { style: `left: ${along(mean)}%` }),
    );
  };
  const axis = el(
    "div",
    { class: "axis" },
    ticks.map((tick) => el("span", { style: `left: ${along(tick)}%` }, figure.tick(tick))),
  );
  const thinking = new Map(conduct.map((row) => [row.bot, row.think_mean_ms]));
  const rows = standings.map((row, index) => {
    const [mean, interval] = figure.of(row);
    const doubt = mean !== null && el("small", {}, intervalText(interval, figure.text));
    return el(
      "tr",
      {},
      el("td", { class: "rank" }, index + 1),
      botHeading(row.bot),
      el("td", {}, el("strong", {}, mean === null ? "–" : figure.text(mean)), doubt),
      el("td", { class: "span" }, errorBar(row)),
      el("td", {}, whole(row.games)),
      el("td", {}, whole(row.wins)),
      el("td", { class: row.failures > 0 ? "alarm" : "" }, whole(row.failures)),
      el("td", {}, milliseconds(thinking.get(row.bot) ?? 0)),
    );
  });
  const columns = ["#", "Bot", figure.name, axis, "Games", "Wins", "Failures", "Think"];
  return table("Standings", columns, rows, "standings");
}
