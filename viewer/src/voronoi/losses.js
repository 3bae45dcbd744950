import { keyOf } from "#viewer/replay/pieces.js";
import { button } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { causeNames } from "#viewer/voronoi/fate.js";

const mostListed = 12;

/**
 * A day's lost units, as buttons.
 * @param {VoronoiFacts} facts
 * @param {(key: number) => void} select
 */
export function lossButtons({ losses }, select) {
  const buttons = losses.slice(0, mostListed).map(([seat, id, cause]) => {
    const label = [token(seat), `${id}`, el("span", {}, causeNames[cause])];
    return button(label, () => select(keyOf(seat, id)), { "data-key": `loss ${seat} ${id}` });
  });
  const more = losses.length - mostListed;
  return el(
    "div",
    { class: "chips losses" },
    buttons,
    more > 0 && el("span", {}, `and ${more} more`),
  );
}
