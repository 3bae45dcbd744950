// What became of a unit on a day, in words.

import { cellAt, supplyLine } from "#viewer/voronoi/painting.js";
import { counted } from "#viewer/ui/numbers.js";

/** @type {Record<LossCause, string>} */
export const causeNames = {
  home_lost: "home lost",
  disputed_cell: "disputed cell",
  cut_off: "cut off",
};

/**
 * @param {Frame<VoronoiFacts>} frame
 * @param {import("#viewer/replay/pieces.js").Piece} unit
 * @param {string[]} names Of the seats.
 */
export function fateOf(frame, unit, names) {
  const loss = frame.facts.losses.find(([seat, id]) => seat === unit.seat && id === unit.id);
  if (!loss) {
    const steps = supplyLine(frame, unit).length - 1;
    return steps > 0 ? `Supplied: ${counted(steps, "step")} from home.` : "Supplied: at home.";
  }
  if (loss[2] === "cut_off") {
    return `Cut off: no path of its own cells led from its hatched pocket (${counted(loss[3], "cell")}) to its home.`;
  }
  if (loss[2] === "home_lost") {
    const holder = frame.layers.moved[cellAt(frame, frame.homes[unit.seat])] - 1;
    const how = holder < 0 ? "was disputed" : `was held by ${names[holder]}`;
    return `Home lost: its home cell ${how}, which cuts off the whole army.`;
  }
  const rivals = frame.pieces
    .all()
    .filter((other) => other.seat !== unit.seat && cellAt(frame, other) === cellAt(frame, unit))
    .map((other) => `unit ${other.id} of ${names[other.seat]}`);
  const others = rivals.length > 1 ? ` and ${counted(rivals.length - 1, "other")}` : "";
  return `Disputed cell${rivals.length > 0 ? `: it shared it with ${rivals[0]}${others}` : ""}.`;
}
