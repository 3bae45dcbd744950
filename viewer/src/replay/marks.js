// Marks are the events that a timeline points out. Each game styles its own kinds.

/** The kinds that every game has. @type {Record<string, MarkStyle>} */
const commonStyles = {
  failure: {
    name: "failure",
    shape: "M0-.5l.8-.8.5.5-.8.8.8.8-.5.5-.8-.8-.8.8-.5-.5.8-.8-.8-.8.5-.5z",
    words: () => "failed, and is out",
    priority: 100,
  },
  error: {
    name: "error",
    shape: "M-.35-1.2h.7v1.5h-.7zM-.35 .6h.7v.7h-.7z",
    words: () => "reported an error",
    priority: 0,
    recurs: true,
  },
};

/**
 * A kind that the game does not style is a dot with the kind's own name.
 * @param {string} kind
 * @param {Record<string, MarkStyle>} gameStyles
 * @returns {MarkStyle}
 */
export const styleOf = (kind, gameStyles) =>
  gameStyles[kind] ??
  commonStyles[kind] ?? {
    name: kind,
    shape: "M-.8 0a.8.8 0 101.6 0a.8.8 0 10-1.6 0z",
    words: (amount) => `${kind} ${amount}`,
    priority: 1,
  };

/** @param {Mark} mark */
export const isNotable = ({ style, amount }) => amount >= (style.leastAmount ?? 0);

/**
 * Sorts the least important first.
 * @param {Mark} one
 * @param {Mark} other
 */
export const byImportance = (one, other) =>
  one.style.priority - other.style.priority || one.amount - other.amount;

/** @param {Mark} mark */
export const wordsOf = ({ style, amount }) => style.words(amount);

/**
 * Each seat's most important notable mark in each stretch of turns, the least important first.
 * @param {Mark[]} marks
 * @param {number} turnsApart
 */
export function thinned(marks, turnsApart) {
  /** @type {Map<number, Mark>} */
  const kept = new Map();
  for (const mark of marks.filter(isNotable)) {
    const slot = 4 * Math.floor(mark.turn / turnsApart) + mark.seat;
    const rival = kept.get(slot);
    if (!rival || byImportance(mark, rival) > 0) kept.set(slot, mark);
  }
  return [...kept.values()].sort(byImportance);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark} mark
 * @param {Point} place
 * @param {number} radius
 * @param {{paper: string, seats: string[]}} colours
 */
export function paintMark(context, { style, seat }, { x, y }, radius, colours) {
  const path = new Path2D(style.shape);
  context.save();
  context.transform(radius, 0, 0, radius, x, y);
  context.strokeStyle = colours.paper;
  context.lineWidth = 0.6;
  // Marks that recur stand side by side, and an outline would hide the one before.
  if (!style.recurs || !style.isGraded) context.stroke(path);
  context.fillStyle = colours.seats[seat];
  context.fill(path);
  context.restore();
}
