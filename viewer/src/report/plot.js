// A chart of values over games. Its shapes stretch to any width, and its labels are ordinary text.

import { el, svg } from "#viewer/ui/dom.js";
import { tickLabels, ticksOver } from "#viewer/ui/numbers.js";

/** @typedef {[games: number, value: number]} PlotPoint */

export class Plot {
  /** @type {SVGElement[]} */
  #shapes = [];

  /**
   * @param {number} games Where the horizontal axis ends.
   * @param {number} low
   * @param {number} high
   */
  constructor(games, low, high) {
    this.games = Math.max(1, games);
    this.ticks = ticksOver(low, high, 4);
    this.low = this.ticks[0];
    this.high = this.ticks[this.ticks.length - 1];
    for (const tick of this.ticks) this.level(tick, "grid-line");
  }

  /** @param {number} games */
  #x = (games) => (100 * games) / this.games;

  /** @param {number} value */
  #y = (value) => (100 * (this.high - value)) / (this.high - this.low);

  /**
   * A line; or an area, if the style sheet fills its class.
   * @param {PlotPoint[]} points
   * @param {string} kind
   */
  path(points, kind) {
    const places = points.map(([x, y]) => `${this.#x(x).toFixed(2)} ${this.#y(y).toFixed(2)}`);
    if (places.length > 0)
      this.#shapes.push(svg("path", { class: kind, d: `M${places.join("L")}` }));
  }

  /**
   * A horizontal line.
   * @param {number} value
   * @param {string} kind
   */
  level(value, kind) {
    this.path(
      [0, this.games].map((games) => [games, value]),
      kind,
    );
  }

  /**
   * The area between two lines.
   * @param {[games: number, low: number, high: number][]} spans
   * @param {string} kind
   */
  band(spans, kind) {
    /** @type {PlotPoint[]} */
    const lower = spans.map(([games, low]) => [games, low]);
    /** @type {PlotPoint[]} */
    const upper = spans.map(([games, , high]) => [games, high]);
    this.path([...lower, ...upper.reverse()], kind);
  }

  /** @param {string} label What it shows, for those who cannot see it. */
  element(label) {
    const games = ticksOver(0, this.games, 5, 1).filter((tick) => tick <= this.games);
    const drawing = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
    return el(
      "div",
      { class: "run-plot", role: "img", "aria-label": label },
      svg("svg", drawing, this.#shapes),
      tickLabels(this.ticks).map((text, at) =>
        el("span", { class: "y-label", style: `top: ${this.#y(this.ticks[at])}%` }, text),
      ),
      tickLabels(games).map((text, at) =>
        el("span", { class: "x-label", style: `left: ${this.#x(games[at])}%` }, text),
      ),
      el("span", { class: "x-title" }, "games"),
    );
  }
}
