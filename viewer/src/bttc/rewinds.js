// A BACK's mark names the turn whose board came back. The turns between the two were abandoned.

/** @typedef {import("#viewer/replay/film.js").Film} Film */

/** @param {Film} film */
const rewindsOf = (film) =>
  film.marks.filter(({ kind, turn, since }) => kind === "back" && since < turn);

/**
 * The BACK that will undo this turn.
 * @param {Film} film
 * @param {number} turn
 */
export const undoerOf = (film, turn) =>
  rewindsOf(film).find((back) => back.since < turn && turn < back.turn);

/**
 * The BACK whose abandoned rounds are being played again on this turn.
 * @param {Film} film
 * @param {number} turn
 */
export function recentRewind(film, turn) {
  const back = rewindsOf(film).findLast((mark) => mark.turn <= turn);
  return back && (turn === back.turn || film.numbers[turn] < film.numbers[back.turn]) ? back : null;
}

/**
 * A pawn's way through those turns, in stretches that end where a BACK made it jump.
 * @param {Film} film
 * @param {number} key
 * @param {number} first
 * @param {number} last
 */
export function wayOf(film, key, first, last) {
  const jumps = new Set(rewindsOf(film).map(({ turn }) => turn));
  /** @type {Point[][]} */
  const stretches = [[]];
  for (let turn = Math.max(0, first); turn <= last; turn++) {
    if (jumps.has(turn)) stretches.push([]);
    const pawn = film.pieces(turn)?.find(key);
    if (pawn) stretches[stretches.length - 1].push(pawn);
  }
  return stretches;
}
