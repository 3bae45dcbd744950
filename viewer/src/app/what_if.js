// Voronoi's what-if board, with the cards around it.

import { ask, reelIn } from "#viewer/app/api.js";
import { Editor } from "#viewer/app/editor.js";
import { optionFields, seatFields, startForm } from "#viewer/app/forms.js";
import { Sketch } from "#viewer/app/sketch.js";
import { UnitCard } from "#viewer/app/unit_card.js";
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
 * @returns {Promise<Position>}
 */
async function firstPosition({ link, signal }) {
  if (history.state?.position) return history.state.position;
  if (!link.has("file") && !link.has("game")) {
    const units = names.map(() => []);
    return { format: "landgrab-position", version: 1, game: "voronoi", day: 0, units };
  }
  const position = await ask("position", { ...reelIn(link), turn: numberIn(link, "turn") }, signal);
  const { day, options } = position;
  if (options?.days === day) options.days = day + daysToPlayOn;
  return position;
}

/** @param {Sketch} sketch */
function save({ studied }) {
  const href = URL.createObjectURL(new Blob([studied.text], { type: "application/json" }));
  el("a", { href, download: `position-day-${studied.position.day}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("#viewer/app/app.js").Visit} visit */
export async function showWhatIf(visit) {
  const { games, signal } = visit;
  const sketch = await Sketch.open(await firstPosition(visit), signal);
  const game = /** @type {GameOnOffer} */ (games.find(({ name }) => name === "voronoi"));
  const editor = new Editor(sketch, () => update());
  const unitCard = new UnitCard(editor);
  const scoreboard = new Scoreboard("Cells", names);
  const complaint = el("p", { class: "notice alarm", role: "alert" });
  const undo = button("Undo", () => sketch.undo());
  const clear = button("Clear", () => sketch.edit({ units: names.map(() => []) }));
  const saver = button("Save position", () => save(sketch));

  const [seats, options] = [
    seatFields(game),
    optionFields(game, ["days", "spawn", "size", "rules"]),
  ];
  options.element.addEventListener("change", () => {
    sketch.edit({ options: { ...sketch.position.options, ...options.read() } });
  });
  const question = () => ({ game: game.name, bots: seats.read(), position: sketch.position });
  const playOn = startForm("Play on", [seats.element, options.element], question, signal);

  let optionsShown = sketch.position.options;
  options.show(optionsShown ?? {});
  const update = () => {
    const { cells, losses } = sketch.studied.frame.facts;
    scoreboard.show(
      sketch.position.units.map((army, seat) => {
        const lost = losses.filter(([loser]) => loser === seat).length;
        const detail = counted(army.length, "unit") + (lost > 0 ? ` · ${lost} would be lost` : "");
        return { score: cells[1 + editor.phase.index][seat], detail };
      }),
    );
    unitCard.update();
    write(complaint, sketch.complaint);
    undo.disabled = !sketch.canUndo;
    saver.disabled = !sketch.isStudied;
    if (optionsShown !== sketch.position.options) options.show(sketch.position.options ?? {});
    optionsShown = sketch.position.options;
    editor.repaint();
  };
  // So that the edits outlast a reload, and a visit to the game that was played on from them.
  let timer = 0;
  const remember = () => signal.aborted || history.replaceState({ position: sketch.position }, "");
  playOn.addEventListener("submit", remember);
  sketch.addEventListener("study", update);
  sketch.addEventListener("edit", () => {
    update();
    clearTimeout(timer);
    timer = setTimeout(remember, 200);
  });

  const tools = [editor.seat.element, editor.phase.element, undo, clear, editor.board.zoomButtons];
  const stage = [complaint, el("div", { class: "tools" }, tools), editor.board.element];
  const main = el(
    "main",
    { class: "theatre square" },
    el("section", { class: "card stage", "aria-label": "Position" }, stage),
    el("div", { class: "side" }, scoreboard.element, unitCard.element),
    el("div", { class: "aside" }, card("Let bots play on", playOn)),
  );
  const actions = [saver, listenForKeys(() => editor.keys, signal)];
  showPage({ title: "What if?", about: `Voronoi after day ${sketch.position.day}`, actions }, main);
  update();
}
