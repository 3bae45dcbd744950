// The parts of a form that starts a game.

import { ask } from "#viewer/app/api.js";
import { field, menu } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { linkTo } from "#viewer/ui/link.js";
import { reasonOf } from "#viewer/ui/shell.js";

const emptySeat = "(nobody)";

/**
 * A bot for each seat from `first` on.
 * @param {ServedGame} game
 */
export function seatFields(game, first = 0) {
  const names = game.bots.map(({ name }) => name);
  const seats = Array.from({ length: game.max_players - first }, (_, index) => {
    const seat = first + index;
    const isNeeded = seat < game.min_players;
    const bot = menu(`Bot of seat ${seat}`, isNeeded ? names : [emptySeat, ...names]);
    if (isNeeded && names.includes("champion")) bot.value = "champion";
    const label = `Parameters of seat ${seat}`;
    const parameters = el("input", { placeholder: "name=value", "aria-label": label });
    return { bot, parameters, row: el("div", { class: "seat" }, token(seat), bot, parameters) };
  });
  const rows = seats.map(({ row }) => row);
  return {
    element: el("div", { class: "seats" }, rows),
    read: () =>
      seats
        .filter(({ bot }) => bot.value !== emptySeat)
        .map(({ bot, parameters }) =>
          [bot.value, parameters.value.trim()].filter(Boolean).join(":"),
        ),
  };
}

/**
 * The server checks the values, as it does a command line's.
 * @param {ServedGame} game
 * @param {string[]} [names] Of the options to offer, if not all.
 */
export function optionFields(game, names) {
  const options = game.options.filter(({ name }) => names?.includes(name) ?? true);
  const controls = options.map(({ name, help, choices, preset }) => {
    const control = choices.length
      ? menu(name, choices)
      : el("input", { type: "number", step: "any", placeholder: preset ?? "default" });
    control.title = help;
    return { name, preset, control };
  });
  const fields = controls.map(({ name, control }) => field(name, control));
  return {
    element: el("div", { class: "fields" }, fields),
    /** @returns {Options} */
    read: () =>
      Object.fromEntries(
        controls.map(({ name, preset, control: { value, type } }) => [
          name,
          value === "" ? preset : type === "number" ? Number(value) : value,
        ]),
      ),
    /** @param {Options} values */
    show(values) {
      for (const { name, preset, control } of controls)
        control.value = `${values[name] ?? preset ?? ""}`;
    },
  };
}

/**
 * A form that starts a game, and leads to it.
 * @param {string} verb On its button.
 * @param {Node[]} fields
 * @param {() => object} question
 * @param {AbortSignal} signal
 */
export function startForm(verb, fields, question, signal) {
  const seed = el("input", { placeholder: "drawn", inputmode: "numeric" });
  const problem = el("p", { class: "alarm", role: "alert" });
  const start = el("button", { class: "primary" }, verb);
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    start.disabled = true;
    try {
      const { game } = await ask("start", { ...question(), seed: seed.value }, signal);
      location.hash = linkTo({ page: "replay", game });
    } catch (error) {
      write(problem, reasonOf(error));
      start.disabled = false;
    }
  };
  const last = el("div", { class: "go" }, field("seed", seed), start);
  return el("form", { class: "starter", submit }, fields, problem, last);
}
