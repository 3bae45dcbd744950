// The parts of a form that starts a game.

import { ask } from "#viewer/app/api.js";
import { rememberChoices } from "#viewer/app/form_memory.js";
import { field, menu } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { linkTo } from "#viewer/ui/link.js";
import { shortName } from "#viewer/ui/names.js";
import { reasonOf } from "#viewer/ui/shell.js";

const emptySeat = "(nobody)";

/**
 * The menu of one seat's bots, and a field for the parameters of a bot that has any.
 * @param {ServedGame} game
 * @param {number} seat
 * @param {string | undefined} wanted A BOT string to choose at first, if the server offers it.
 */
function seatField(game, seat, wanted) {
  const names = game.bots.map(({ name }) => name);
  const isNeeded = seat < game.min_players;
  const bot = menu(`Bot of seat ${seat}`, isNeeded ? [] : [emptySeat]);
  bot.name = `bot ${seat}`;
  for (const { name, summary } of game.bots) {
    bot.append(el("option", { value: name, title: `${name}: ${summary}` }, shortName(name, names)));
  }
  const label = `Parameters of seat ${seat}`;
  const parameters = el("input", { name: label, "aria-label": label, placeholder: "name=value" });
  if (isNeeded && names.includes("champion")) bot.value = "champion";

  const [, builtIn, settings] = /^([^:]*):?(.*)$/s.exec(wanted ?? "") ?? [];
  let isRefused = false;
  if (wanted && names.includes(wanted)) bot.value = wanted;
  else if (names.includes(builtIn)) [bot.value, parameters.value] = [builtIn, settings];
  else isRefused = Boolean(wanted);

  let chosen = bot.value;
  const update = () => {
    // One bot's parameters would be refused by another.
    if (chosen !== bot.value) parameters.value = "";
    chosen = bot.value;
    const known = game.bots.find(({ name }) => name === chosen)?.parameters ?? [];
    parameters.hidden = known.length === 0;
    parameters.title = known.join(", ");
  };
  update();
  bot.addEventListener("change", update);
  const advice = `To offer ${wanted}, start the server with it as a --bot.`;
  const element = el(
    "div",
    { class: "seat" },
    [token(seat), bot, parameters],
    isRefused && el("p", { class: "hint" }, advice),
  );
  const read = () =>
    [bot.value, !parameters.hidden && parameters.value.trim()].filter(Boolean).join(":");
  return { element, read };
}

/**
 * A bot for each seat from `first` on.
 * @param {ServedGame} game
 * @param {string[]} wanted For each seat, the BOT string to choose at first.
 */
export function seatFields(game, first = 0, wanted = []) {
  const seats = Array.from({ length: game.max_players - first }, (_, index) =>
    seatField(game, first + index, wanted[first + index]),
  );
  const rows = seats.map(({ element }) => element);
  return {
    element: el("div", { class: "seats" }, rows),
    read: () => seats.map(({ read }) => read()).filter((bot) => bot !== emptySeat),
  };
}

/**
 * The server checks the values, as it does a command line's.
 * @param {ServedGame} game
 * @param {string[]} [names] Of the options to offer, if not all.
 */
export function optionFields(game, names) {
  const options = game.options.filter(({ name }) => names?.includes(name) ?? true);
  const controls = options.map(({ name, help, choices, preset, notation }) => {
    const control = choices.length
      ? menu(name, choices)
      : notation
        ? el("input", { placeholder: notation })
        : el("input", { type: "number", step: "any", placeholder: preset ?? "default" });
    Object.assign(control, { name, title: help });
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
 * A form that starts a game, and then shows it.
 * @param {object} form
 * @param {string} form.verb The label of its button.
 * @param {string} form.memory The name under which it remembers its choices.
 * @param {Node[]} form.fields
 * @param {() => object} form.question For the server's route "start".
 * @param {AbortSignal} signal
 */
export function startForm({ verb, memory, fields, question }, signal) {
  const seed = el("input", { name: "seed", placeholder: "random", inputmode: "numeric" });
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
  const form = el("form", { class: "starter", submit }, fields, problem, last);
  rememberChoices(memory, form);
  return form;
}
