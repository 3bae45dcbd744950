import { markKinds, paintMark, thinned, wordsOf } from "#viewer/replay/marks.js";
import { el, fill } from "#viewer/ui/dom.js";
import { glyph } from "#viewer/ui/icons.js";
import { capitalised, clamp } from "#viewer/ui/numbers.js";
import { Surface } from "#viewer/ui/surface.js";
import { palette } from "#viewer/ui/theme.js";

/** Half the slider's thumb, whose middle gets no nearer to either end. */
const inset = 8;
const laneHeight = 10;

/** The slider, under a lane of marks for each seat. */
export class Scrubber {
  /** Those on show. @type {Mark[]} */
  #marks = [];

  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  constructor(playhead) {
    const { film, signal } = playhead;
    this.film = film;
    /** @type {Surface} */
    this.lanes = new Surface((context) => this.#paint(context), signal);
    const slider = el("input", { type: "range", min: 0, max: film.last, "aria-label": "Turn" });
    slider.addEventListener("input", () => playhead.jump(slider.valueAsNumber));
    const tip = el("div", { class: "tip" });
    const needle = el("div", { class: "needle" });
    this.legend = el("div", { class: "legend" });

    const { canvas } = this.lanes;
    canvas.style.height = `${laneHeight * film.heading.players.length + 4}px`;
    canvas.addEventListener("click", (event) => {
      const place = this.lanes.placeOf(event);
      playhead.jump(this.#markNear(place)?.turn ?? this.#turnAt(place.x));
    });
    canvas.addEventListener("pointermove", (event) => {
      const place = this.lanes.placeOf(event);
      const mark = this.#markNear(place);
      fill(tip, mark && this.#sentenceOf(mark));
      const share = place.x / this.lanes.width;
      Object.assign(tip.style, { left: `${place.x}px`, translate: `${-100 * share}% 0` });
    });
    canvas.addEventListener("pointerleave", () => fill(tip));
    this.element = el("div", { class: "scrubber" }, canvas, needle, slider, tip);

    const follow = () => {
      Object.assign(slider, { max: film.last, value: playhead.wanted });
      slider.ariaValueText = `${film.heading.turn} ${film.numbers[playhead.wanted]}`;
      this.element.style.setProperty("--at", `${playhead.wanted / (film.last || 1)}`);
    };
    playhead.on("turn", follow);
    film.addEventListener("grow", () => (follow(), this.lanes.repaint()), { signal });
  }

  /** @param {Mark} mark */
  #sentenceOf(mark) {
    const { heading, numbers } = this.film;
    const when = `${capitalised(heading.turn)} ${numbers[mark.turn]}`;
    return `${when}: ${heading.players[mark.seat]} ${wordsOf(mark)}`;
  }

  get #pixelsPerTurn() {
    return (this.lanes.width - 2 * inset) / (this.film.last || 1);
  }

  /** @param {number} x */
  #turnAt(x) {
    return clamp(Math.round((x - inset) / this.#pixelsPerTurn), 0, this.film.last);
  }

  /** @param {{turn: number, seat: number}} mark */
  #placeOf({ turn, seat }) {
    return { x: inset + turn * this.#pixelsPerTurn, y: 2 + laneHeight * (seat + 0.5) };
  }

  /** @param {Point} place */
  #markNear({ x, y }) {
    /** @param {Mark} mark */
    const gap = (mark) => Math.hypot(this.#placeOf(mark).x - x, this.#placeOf(mark).y - y);
    return this.#marks.filter((mark) => gap(mark) < 8).sort((a, b) => gap(a) - gap(b))[0];
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    const colours = palette();
    const { width, height } = this.lanes;
    const rewinds = this.film.marks.filter(({ kind }) => kind === "back");
    context.fillStyle = colours.rule;
    for (const { turn, since } of rewinds) {
      const { x } = this.#placeOf({ turn: since, seat: 0 });
      context.fillRect(x, 0, (turn - since) * this.#pixelsPerTurn, height);
    }
    this.film.heading.players.forEach((_, seat) => {
      context.fillStyle = colours.grounds[seat];
      context.fillRect(inset, this.#placeOf({ turn: 0, seat }).y - 0.5, width - 2 * inset, 1);
    });

    this.#marks = thinned(this.film.marks, 3 / this.#pixelsPerTurn);
    for (const mark of this.#marks) {
      const isGraded = mark.kind === "loss" || mark.kind === "fill";
      const radius = isGraded ? Math.min(4.5, 2.2 + Math.log2(mark.amount) / 2.5) : 4.5;
      paintMark(context, mark, this.#placeOf(mark), radius, colours);
    }
    const shown = Object.entries(markKinds).filter(([kind]) =>
      this.#marks.some((mark) => mark.kind === kind),
    );
    fill(
      this.legend,
      shown.map(([, { name, shape }]) => el("span", {}, glyph(shape, null), name)),
      rewinds.length > 0 && el("span", {}, el("i", { class: "undone" }), "abandoned"),
    );
  }
}
