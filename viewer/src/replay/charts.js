import { tokenStamp } from "#viewer/board/stamps.js";
import { paintMark, thinned } from "#viewer/replay/marks.js";
import { el, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { clamp, short, ticksOver, whole } from "#viewer/ui/numbers.js";
import { Surface } from "#viewer/ui/surface.js";
import { palette } from "#viewer/ui/theme.js";

/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {(tallies: Tally[], seat: number) => number | null} of
 * @property {MarkKind[]} marks Those that explain its jumps.
 * @property {boolean} [logarithmic]
 * @property {boolean} [closeUp] The axis need not reach 0, and an empty board is left out.
 */

/** @satisfies {Record<string, Measure>} */
const measures = {
  cells: {
    title: "Cells",
    of: (all, seat) => all[seat][0],
    marks: ["home", "fill", "back"],
    closeUp: true,
  },
  score: { title: "Total score", of: (all, seat) => all[seat][1], marks: ["home", "failure"] },
  lead: {
    title: "Lead over the best rival",
    of: (all, seat) => all[seat][1] - Math.max(...all.map((it, at) => (at === seat ? 0 : it[1]))),
    marks: ["back"],
  },
  units: { title: "Units", of: (all, seat) => all[seat][2], marks: ["home", "loss"] },
  think: {
    title: "Think time, ms",
    of: (all, seat) => all[seat][3],
    marks: ["failure", "error"],
    logarithmic: true,
  },
};

/** @typedef {keyof typeof measures} ChartName */

// The style sheet puts the needle between the same margins.
const [left, right, top, bottom] = [38, 6, 7, 7];
const leastMilliseconds = 0.001;

/** A line for each seat over the whole game. It is painted once, and a needle marks the turn. */
export class Chart {
  /**
   * @param {ChartName} name
   * @param {import("#viewer/replay/playhead.js").Playhead} playhead
   */
  constructor(name, playhead) {
    const { film, signal } = playhead;
    this.film = film;
    /** @type {Measure} */
    this.measure = measures[name];
    /** @type {Surface} */
    this.surface = new Surface((context) => this.#paint(context), signal);
    const { canvas } = this.surface;
    const plot = el("div", { class: "plot" }, canvas, el("div", { class: "needle" }));
    const values = film.heading.players.map(() => el("output", { "aria-live": "off" }));
    const key = values.map((value, seat) => el("span", {}, token(seat), value));
    const { title } = this.measure;
    this.element = el(
      "figure",
      { class: "chart", "aria-label": title },
      el("figcaption", {}, title),
      plot,
      el("div", { class: "values" }, key),
    );

    /** @param {PointerEvent} event */
    const scrub = (event) => {
      if (event.buttons !== 1) return;
      canvas.setPointerCapture(event.pointerId);
      const share = (this.surface.placeOf(event).x - left) / (this.surface.width - left - right);
      playhead.jump(Math.round(clamp(share, 0, 1) * film.last));
    };
    canvas.addEventListener("pointerdown", scrub);
    canvas.addEventListener("pointermove", scrub);

    const follow = () => {
      plot.style.setProperty("--at", `${playhead.turn / (film.last || 1)}`);
      values.forEach((output, seat) => {
        write(output, this.#text(this.measure.of(film.tallies[playhead.turn], seat)));
      });
    };
    playhead.on("turn", follow);
    film.addEventListener("grow", () => (follow(), this.surface.repaint()), { signal });
  }

  /** @param {number | null} value */
  #text(value) {
    if (value === null) return "–";
    return this.measure.logarithmic || value >= 1e5 ? short(value) : whole(value);
  }

  /**
   * Up the chart, in the units of its ticks.
   * @param {number} turn
   * @param {number} seat
   */
  #level(turn, seat) {
    const tallies = this.film.tallies[turn];
    if (this.measure.closeUp && tallies.every(([cells]) => cells === 0)) return null;
    const value = this.measure.of(tallies, seat);
    if (value === null || !this.measure.logarithmic) return value;
    return Math.log10(Math.max(1, value / leastMilliseconds));
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    const { film, measure } = this;
    const { width, height } = this.surface;
    const colours = palette();
    const series = film.heading.players.map((_, seat) =>
      film.tallies.map((_, turn) => this.#level(turn, seat)),
    );
    let [low, high] = measure.logarithmic || measure.closeUp ? [Infinity, -Infinity] : [0, 1];
    for (const level of series.flat()) {
      if (level !== null) [low, high] = [Math.min(low, level), Math.max(high, level)];
    }
    const ticks = low <= high ? ticksOver(low, high, height > 110 ? 5 : 3, 1) : [0, 1];
    [low, high] = [ticks[0], ticks[ticks.length - 1]];
    const pixelsPerTurn = (width - left - right) / (film.last || 1);
    /** @type {(turn: number, level: number) => Point} */
    const placeOf = (turn, level) => ({
      x: left + turn * pixelsPerTurn,
      y: top + ((high - level) / (high - low)) * (height - top - bottom),
    });

    context.font = `10px ${colours.font}`;
    Object.assign(context, { textAlign: "right", textBaseline: "middle" });
    for (const tick of ticks) {
      const y = Math.round(placeOf(0, tick).y);
      context.fillStyle = colours.rule;
      context.fillRect(left, y, width - left - right, 1);
      context.fillStyle = colours.faintInk;
      context.fillText(
        short(measure.logarithmic ? leastMilliseconds * 10 ** tick : tick),
        left - 5,
        y,
      );
    }

    context.lineWidth = measure.logarithmic ? 1 : 1.6;
    series.forEach((levels, seat) => {
      context.beginPath();
      for (const [turn, level] of extremes(levels, Math.ceil(2 / pixelsPerTurn))) {
        const { x, y } = placeOf(turn, level);
        context.lineTo(x, y);
      }
      context.strokeStyle = colours.seats[seat];
      context.stroke();
    });
    series.forEach((levels, seat) => {
      const last = levels.findLastIndex((level) => level !== null);
      if (last < 0) return;
      const { x, y } = placeOf(last, levels[last] ?? low);
      const stamp = tokenStamp(seat, 3.2 * this.surface.density);
      const size = stamp.width / this.surface.density;
      context.drawImage(stamp, x - size / 2, y - size / 2, size, size);
    });

    const marks = film.marks.filter(({ kind }) => measure.marks.includes(kind));
    for (const mark of thinned(marks, 14 / pixelsPerTurn)) {
      const place = placeOf(mark.turn, series[mark.seat][mark.turn] ?? low);
      paintMark(context, mark, place, 3.6, colours);
    }
  }
}

/**
 * The lowest and the highest of each stretch, in order, so that thinning a line hides no spike.
 * @param {(number | null)[]} levels
 * @param {number} stretch
 */
function* extremes(levels, stretch) {
  for (let first = 0; first < levels.length; first += stretch) {
    const points = levels
      .slice(first, first + stretch)
      .flatMap((level, at) => (level === null ? [] : [[first + at, level]]))
      .sort((one, other) => one[1] - other[1]);
    if (points.length > 2) points.splice(1, points.length - 2);
    yield* points.sort((one, other) => one[0] - other[0]);
  }
}
