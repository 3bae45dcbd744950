import { optionFields, seatFields, startForm } from "#viewer/app/forms.js";
import { card } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";

/**
 * The form that starts a game with a person in seat 0.
 * @param {ServedGame} game
 * @param {AbortSignal} signal
 */
export function playCard(game, signal) {
  const [seats, options] = [seatFields(game, 1), optionFields(game, ["start"])];
  seats.element.prepend(el("div", { class: "seat" }, token(0), el("strong", {}, "You")));
  const bots = () => ["you", ...seats.read()];
  const question = () => ({ game: game.name, guest: 0, bots: bots(), options: options.read() });
  return card(
    `Play ${game.title}`,
    el("p", { class: "hint" }, "Steer with the arrow keys. Surround cells to take them all."),
    startForm(
      {
        verb: "Play",
        memory: `play ${game.name}`,
        fields: [seats.element, options.element],
        question,
      },
      signal,
    ),
  );
}
