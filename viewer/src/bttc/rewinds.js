// A BACK's mark names the turn whose board came back. The turns between the two were abandoned.

/** @typedef {import("#viewer/replay/replay.js").Replay} Replay */

/**
 * The BACK whose abandoned rounds are being played again on this turn.
 * @param {Replay} replay
 * @param {number} turn
 */
export function recentRewind(replay, turn) {
  const back = replay.rewinds.findLast((mark) => mark.turn <= turn);
  return back && (turn === back.turn || replay.numbers[turn] < replay.numbers[back.turn])
    ? back
    : null;
}

/**
 * A pawn's way through those turns, in stretches that end where a BACK made it jump.
 * @param {Replay} replay
 * @param {number} key
 * @param {number} first
 * @param {number} last
 */
export function wayOf(replay, key, first, last) {
  const jumps = new Set(replay.rewinds.map(({ turn }) => turn));
  /** @type {Point[][]} */
  const stretches = [[]];
  for (let turn = Math.max(0, first); turn <= last; turn++) {
    if (jumps.has(turn)) stretches.push([]);
    const pawn = replay.pieces(turn)?.find(key);
    if (pawn) stretches[stretches.length - 1].push(pawn);
  }
  return stretches;
}
