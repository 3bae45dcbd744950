// What a timeline points out.

import { counted } from "#viewer/ui/numbers.js";

const bigFill = 8;

/**
 * Shapes have a radius of about 1.
 * @type {Record<MarkKind, {name: string, shape: string, words: (amount: number) => string}>}
 */
export const markKinds = {
  loss: {
    name: "units lost",
    shape: "M-.38-1.1h.76v2.2h-.76z",
    words: (amount) => `lost ${counted(amount, "unit")}`,
  },
  home: {
    name: "home captured",
    shape: "M0-1.35L1.35 0H.95v1.15h-1.9V0h-.4z",
    words: (amount) => `lost its home and ${counted(amount, "unit")}`,
  },
  fill: {
    name: "big fill",
    shape: "M-1-1h2v2h-2zM-.4-.4v.8h.8v-.8z",
    words: (amount) => `surrounded ${counted(amount, "cell")}`,
  },
  back: {
    name: "BACK",
    shape: "M0-1.1v1.1L1.35-1.1v2.2L0 0v1.1L-1.35 0z",
    words: (amount) => `went BACK ${amount}`,
  },
  failure: {
    name: "failure",
    shape: "M0-.5l.8-.8.5.5-.8.8.8.8-.5.5-.8-.8-.8.8-.5-.5.8-.8-.8-.8.5-.5z",
    words: () => "failed, and gives no more orders",
  },
  error: {
    name: "error",
    shape: "M-.35-1.2h.7v1.5h-.7zM-.35 .6h.7v.7h-.7z",
    words: () => "reported an error",
  },
};

const paths = new Map(Object.values(markKinds).map(({ shape }) => [shape, new Path2D(shape)]));

/** @param {Mark} mark */
export const isNotable = ({ kind, amount }) => kind !== "fill" || amount >= bigFill;

/**
 * Where marks crowd, the weightiest is shown.
 * @param {Mark} mark
 */
export const weightOf = ({ kind, amount }) =>
  amount + { failure: 4e6, home: 3e6, back: 2e6, error: 0.5, fill: 0, loss: 0 }[kind];

/** @param {Mark} mark */
export const wordsOf = ({ kind, amount }) => markKinds[kind].words(amount);

/**
 * The notable marks, thinned to one of a seat in each stretch of turns, lightest first.
 * @param {Mark[]} marks
 * @param {number} turnsApart
 */
export function thinned(marks, turnsApart) {
  /** @type {Map<number, Mark>} */
  const kept = new Map();
  for (const mark of marks.filter(isNotable)) {
    const slot = 4 * Math.floor(mark.turn / turnsApart) + mark.seat;
    const rival = kept.get(slot);
    if (!rival || weightOf(mark) > weightOf(rival)) kept.set(slot, mark);
  }
  return [...kept.values()].sort((one, other) => weightOf(one) - weightOf(other));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark} mark
 * @param {Point} place
 * @param {number} radius
 * @param {{paper: string, seats: string[]}} colours
 */
export function paintMark(context, { kind, seat }, { x, y }, radius, colours) {
  const path = /** @type {Path2D} */ (paths.get(markKinds[kind].shape));
  context.save();
  context.transform(radius, 0, 0, radius, x, y);
  context.strokeStyle = colours.paper;
  context.lineWidth = 0.6;
  if (kind !== "loss") context.stroke(path);
  context.fillStyle = colours.seats[seat];
  context.fill(path);
  context.restore();
}
