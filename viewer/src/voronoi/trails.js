import { unitRadius } from "#viewer/voronoi/painting.js";

export const trailDays = 8;
/** Beyond this many steps in all, trails get shorter, so that a turn still shows at once. */
const mostSteps = 2400;
const mostWideTrails = 200;

/**
 * Where the units came from.
 * @param {import("#viewer/board/painter.js").Painter} painter
 * @param {import("#viewer/replay/replay.js").Replay} replay
 * @param {number} turn
 * @param {import("#viewer/replay/pieces.js").Piece[]} units Where they are now.
 */
export function paintTrails(painter, replay, turn, units) {
  const days = Math.min(trailDays, Math.floor(mostSteps / units.length));
  const trails = units.map((unit) => [unit]);
  for (let back = 1; back <= days; back++) {
    const pieces = replay.pieces(turn - back);
    for (const trail of trails) {
      const then = pieces?.find(trail[0].key);
      const { x, y } = trail[trail.length - 1];
      if (then && (then.x !== x || then.y !== y)) trail.push(then);
    }
  }
  const pen = { width: unitRadius(painter, units.length) / 2, alpha: 0.45 };
  painter.colours.seats.forEach((colour, seat) => {
    const own = trails.filter((trail) => trail.length > 1 && trail[0].seat === seat);
    if (units.length > mostWideTrails) painter.hairlines(own, colour, 0.55);
    else for (const trail of own) painter.line(trail, colour, pen);
  });
}

/**
 * Faint crosses where units were lost on the days just before, which a playing replay would hide.
 * @param {import("#viewer/board/painter.js").Painter} painter
 * @param {import("#viewer/replay/replay.js").Replay} replay
 * @param {number} turn
 */
export function paintRecentLosses(painter, replay, turn) {
  const recent = replay.marks.filter(
    (mark) => ["loss", "home"].includes(mark.kind) && mark.turn < turn && mark.turn > turn - 5,
  );
  for (const day of new Set(recent.map((mark) => mark.turn))) {
    const units = replay.pieces(day)?.all() ?? [];
    const pen = { width: 1.5, alpha: 0.75 - 0.15 * (turn - day) };
    for (const unit of units.filter(({ lost }) => lost)) {
      painter.cross(unit, unitRadius(painter, units.length), painter.colours.seats[unit.seat], pen);
    }
  }
}
