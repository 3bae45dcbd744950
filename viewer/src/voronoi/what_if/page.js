// Voronoi's what-if board, with the cards around it.

import { ask, sourceIn } from "#viewer/app/api.js";
import { Editor } from "#viewer/voronoi/what_if/editor.js";
import { optionFields, seatFields, startForm } from "#viewer/app/forms.js";
import { EditedPosition } from "#viewer/voronoi/what_if/edited_position.js";
import { UnitCard } from "#viewer/voronoi/what_if/unit_card.js";
import { Scoreboard } from "#viewer/replay/scoreboard.js";
import { button, card } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { listenForKeys } from "#viewer/ui/keys.js";
import { numberIn } from "#viewer/ui/link.js";
import { counted } from "#viewer/ui/numbers.js";
import { showPage } from "#viewer/ui/shell.js";

const names = ["Seat 0", "Seat 1", "Seat 2", "Seat 3"];
const daysToPlayOn = 100;

/**
 * The edits of an earlier visit, or what the link names, or else an empty board.
 * @param {import("#viewer/app/app.js").Visit} visit
 * @returns {Promise<VoronoiPosition>}
 */
async function firstPosition({ link, signal }) {
  if (history.state?.position) return history.state.position;
  if (!link.has("file") && !link.has("game")) {
    const units = names.map(() => []);
    return { format: "landgrab-position", version: 1, game: "voronoi", day: 0, units };
  }
  const position = /** @type {VoronoiPosition} */ (
    await ask("position", { ...sourceIn(link), turn: numberIn(link, "turn") }, signal)
  );
  const { day, options } = position;
  if (options?.days === day) options.days = day + daysToPlayOn;
  return position;
}

/** @param {EditedPosition} edited */
function save({ evaluated }) {
  const href = URL.createObjectURL(new Blob([evaluated.text], { type: "application/json" }));
  el("a", { href, download: `position-day-${evaluated.position.day}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("#viewer/app/app.js").Visit} visit */
export async function showWhatIf(visit) {
  const { games, signal } = visit;
  const edited = await EditedPosition.open(await firstPosition(visit), signal);
  const game = /** @type {ServedGame} */ (games.find(({ name }) => name === "voronoi"));
  const editor = new Editor(edited, () => update());
  const unitCard = new UnitCard(editor);
  const scoreboard = new Scoreboard("Cells", names);
  const problem = el("p", { class: "notice alarm", role: "alert" });
  const undo = button("Undo", () => edited.undo());
  const clear = button("Clear", () => edited.edit({ units: names.map(() => []) }));
  const saver = button("Save position", () => save(edited));

  const [seats, options] = [
    seatFields(game),
    optionFields(game, ["days", "spawn", "size", "rules"]),
  ];
  options.element.addEventListener("change", () => {
    edited.edit({ options: { ...edited.position.options, ...options.read() } });
  });
  const question = () => ({ game: game.name, bots: seats.read(), position: edited.position });
  const playOn = startForm("Play on", [seats.element, options.element], question, signal);

  let optionsShown = edited.position.options;
  options.show(optionsShown ?? {});
  const update = () => {
    const { cells, losses } = edited.evaluated.frame.facts;
    scoreboard.show(
      edited.position.units.map((army, seat) => {
        const lost = losses.filter(([loser]) => loser === seat).length;
        const detail = counted(army.length, "unit") + (lost > 0 ? ` · ${lost} would be lost` : "");
        return { score: cells[1 + editor.phase.index][seat], detail };
      }),
    );
    unitCard.update();
    write(problem, edited.problem);
    undo.disabled = !edited.canUndo;
    saver.disabled = !edited.isEvaluated;
    if (optionsShown !== edited.position.options) options.show(edited.position.options ?? {});
    optionsShown = edited.position.options;
    editor.repaint();
  };
  // So that the edits outlast a reload, and a visit to the game that was played on from them.
  let timer = 0;
  const remember = () => signal.aborted || history.replaceState({ position: edited.position }, "");
  playOn.addEventListener("submit", remember);
  edited.addEventListener("study", update);
  edited.addEventListener("edit", () => {
    update();
    clearTimeout(timer);
    timer = setTimeout(remember, 200);
  });

  const tools = [editor.seat.element, editor.phase.element, undo, clear, editor.board.zoomButtons];
  const view = [problem, el("div", { class: "tools" }, tools), editor.board.element];
  const main = el(
    "main",
    { class: "board-page square" },
    el("section", { class: "card board-card", "aria-label": "Position" }, view),
    el("div", { class: "side" }, scoreboard.element, unitCard.element),
    el("div", { class: "aside" }, card("Let bots play on", playOn)),
  );
  const actions = [saver, listenForKeys(() => editor.keys, signal)];
  showPage({ title: "What if?", about: `Voronoi after day ${edited.position.day}`, actions }, main);
  update();
}
