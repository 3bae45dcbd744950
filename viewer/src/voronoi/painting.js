// Voronoi's board, from the layers of src/voronoi/frame.cpp. The replay and the what-if board share it.

import { distance } from "#viewer/board/board.js";
import { clamp } from "#viewer/ui/numbers.js";

/** @typedef {import("#viewer/board/painter.js").Painter} Painter */
/** @typedef {import("#viewer/replay/pieces.js").Piece} Piece */

/** In the layer "supply", any other value but 0 is a step towards home: 5 + dx + 3 * dy. */
const [atHome, noSupply] = [5, 10];

/**
 * @param {Frame} frame
 * @param {Point} place
 */
export const cellAt = (frame, { x, y }) => Math.floor(y) * frame.width + Math.floor(x);

/**
 * The middles of the cells that join a unit to its home. Empty if none do.
 * @param {Frame} frame
 * @param {Piece} unit
 */
export function supplyLine(frame, unit) {
  if (unit.lost) return [];
  const line = [{ x: Math.floor(unit.x) + 0.5, y: Math.floor(unit.y) + 0.5 }];
  for (let [place] = line; ; line.push(place)) {
    const step = frame.layers.supply[cellAt(frame, place)];
    if (step === atHome) return line;
    if (!step || step === noSupply) return [];
    place = { x: place.x + ((step - 1) % 3) - 1, y: place.y + Math.floor((step - 1) / 3) - 1 };
  }
}

/**
 * A layer of who held each cell that was not joined to its home.
 * @param {Frame} frame
 */
export const cutOffCells = ({ layers }) =>
  layers.moved.map((owner, at) => (layers.supply[at] === noSupply ? owner : 0));

/**
 * @param {Piece[]} units
 * @param {Point} place
 * @param {number} reach
 */
export function unitNear(units, place, reach) {
  const near = units.filter((unit) => distance(unit, place) <= Math.max(reach, 0.5));
  return near.sort((one, other) => distance(one, place) - distance(other, place)).at(0) ?? null;
}

/**
 * @param {Painter} painter
 * @param {number} count Of the units on the board.
 */
export const unitRadius = (painter, count) =>
  clamp(painter.scale * (count > 400 ? 0.42 : 0.6), count > 400 ? 2 : 2.75, 9);

/**
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {Uint8Array} owners
 */
export function paintTerritory(painter, frame, owners) {
  const { colours } = painter;
  painter.fill(owners, [colours.unowned, ...colours.grounds]);
  // An empty board is nobody's, but not in dispute.
  if (owners.some(Boolean)) painter.fill(owners, [painter.hatching(colours.faintInk)], 0.6);
  painter.grid();
  painter.outline(owners, [null, ...colours.seats]);
  frame.homes.forEach((home, seat) => {
    const radius = Math.max(9, 0.7 * painter.scale);
    painter.ring(home, radius, colours.seats[seat], { width: 3, halo: true, dashed: home.lost });
  });
}

/**
 * Hatches the ground on which units were cut off, in the loser's colour.
 * @param {Painter} painter
 * @param {Frame<VoronoiFacts>} frame
 */
export function paintCutOff(painter, frame) {
  const { losses } = frame.facts;
  if (losses.length === 0) return;
  const { seats, ink } = painter.colours;
  const lost = seats.map((_, seat) => losses.some(([loser]) => loser === seat));
  const cells = cutOffCells(frame);
  painter.fill(cells, [
    null,
    ...seats.map((colour, at) => (lost[at] ? painter.hatching(colour) : null)),
  ]);
  painter.outline(cells, [null, ...lost.map((hasLost) => (hasLost ? ink : null))], 1.5);
}

/**
 * @param {Painter} painter
 * @param {Piece[]} units
 * @param {boolean} lossesAreTaken If not, a unit that is about to be lost has a ring.
 */
export function paintUnits(painter, units, lossesAreTaken) {
  const radius = unitRadius(painter, units.length);
  const { seats, ink } = painter.colours;
  const tokens = seats.map((_, seat) => painter.token(seat, radius));
  for (const unit of units) if (!unit.lost) tokens[unit.seat](unit);
  for (const unit of units.filter(({ lost }) => lost)) {
    if (lossesAreTaken) {
      painter.cross(unit, radius + 1, seats[unit.seat], { width: 2.5, halo: true });
    } else {
      tokens[unit.seat](unit);
      painter.ring(unit, radius + 3.5, ink, { width: 1.25 });
    }
  }
}

/**
 * @param {Painter} painter
 * @param {Point} place
 * @param {Point[]} supply
 */
export function paintSelection(painter, place, supply) {
  const { ink } = painter.colours;
  painter.line(supply, ink, { width: 1.75, dashed: true });
  painter.ring(place, unitRadius(painter, 0) + 7, ink, { width: 2, halo: true });
}
