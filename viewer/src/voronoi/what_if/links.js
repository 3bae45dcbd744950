// The ways to the what-if board.

import { ask } from "#viewer/app/api.js";
import { button, card } from "#viewer/ui/controls.js";
import { el, svg } from "#viewer/ui/dom.js";
import { logoRegions, seatShapes } from "#viewer/ui/icons.js";
import { linkTo } from "#viewer/ui/link.js";
import { reasonOf, say } from "#viewer/ui/shell.js";

/** The logo as a board, with a few units on it. */
function illustration() {
  const armies = [
    ["2 2", "6 2.5", "4.5 5.5"],
    ["2 13.5", "3.5 9.5", "6.5 13"],
    ["14 14", "9.5 11"],
    ["14 2", "10.5 3.5", "9.5 6.5", "13.5 7"],
  ];
  const seats = armies.map((places, seat) =>
    svg(
      "g",
      { class: `seat-${seat}` },
      svg("path", { class: "ground", d: logoRegions[seat] }),
      places.map((at) =>
        svg("path", { d: seatShapes[seat], transform: `translate(${at}) scale(.42)` }),
      ),
    ),
  );
  return svg("svg", { class: "illustration", viewBox: "0 0 16 16", "aria-hidden": "true" }, seats);
}

export const whatIfCard = () =>
  card(
    "What if?",
    el(
      "p",
      { class: "hint" },
      "Place Voronoi units by hand, and see at once who holds what and who would be cut off. " +
        "Then let bots play on. Any day of a replay can be the start, too.",
    ),
    illustration(),
    el("a", { class: "button", href: linkTo({ page: "what-if" }) }, "Open an empty board"),
  );

/**
 * @param {import("#viewer/replay/playhead.js").Playhead} playhead
 * @param {ReplaySource} source
 */
export const whatIfButton = (playhead, source) =>
  button("What if…", async () => {
    const { replay, turn, signal } = playhead;
    try {
      // Asked before leaving, so that this page stays if its replay is gone from the server.
      await ask("position", { ...source, turn }, signal);
      const bots = replay.header.players.join("\n");
      location.hash = linkTo({ page: "what-if", ...source, turn, bots });
    } catch (error) {
      if (!signal.aborted) say(reasonOf(error));
    }
  });
