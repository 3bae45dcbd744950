import { distance } from "#viewer/board/board.js";
import { idOf, keyOf, seatOf } from "#viewer/replay/pieces.js";
import { button, card, iconButton, menu } from "#viewer/ui/controls.js";
import { el, refill } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { counted } from "#viewer/ui/numbers.js";
import { fateOf } from "#viewer/voronoi/fate.js";
import { UnitHistory } from "#viewer/voronoi/unit_history.js";
import { lossButtons } from "#viewer/voronoi/losses.js";

/** The selected unit, and the day's losses. */
export class Inspector {
  /** @type {number | null} */
  key = null;
  /** @type {UnitHistory | null} */
  life = null;

  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    this.names = playhead.replay.header.players.map((name, seat) => `${name} (seat ${seat})`);
    const seat = menu("Seat", this.names);
    const id = el("input", { type: "number", min: 1, max: 65535, required: true });
    Object.assign(id, { placeholder: "id", ariaLabel: "Unit id" });
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      this.select(keyOf(seat.selectedIndex, id.valueAsNumber));
    };
    this.details = el("div", { class: "inspector" });
    const finder = el("form", { class: "finder", submit }, seat, id, el("button", {}, "Find"));
    this.element = card("Unit", this.details, finder);
  }

  /** @param {number | null} key */
  select(key) {
    if (key !== this.key) {
      if (this.life) this.life.isCancelled = true;
      this.life = null;
      this.key = key;
    }
    this.update();
    this.playhead.announce("paint");
  }

  /** @param {1 | -1} step */
  selectNext(step) {
    const { pieces } = this.playhead.frame;
    if (pieces.length === 0) return;
    const next = pieces.lowerBound((this.key ?? 0) + (step > 0 ? 1 : 0)) - (step > 0 ? 0 : 1);
    this.select(pieces.keys[(next + pieces.length) % pieces.length]);
  }

  update() {
    const { frame } = this.playhead;
    const { losses } = frame.facts;
    // The losses keep their room on a day without any, so that the cards below do not jump.
    refill(
      this.details,
      this.key === null
        ? el("p", { class: "hint" }, "Click one for its path and supply line.")
        : this.#describe(this.key),
      el("h3", {}, `${counted(losses.length, "unit")} lost on this day`),
      lossButtons(frame.facts, (key) => this.select(key)),
    );
  }

  /** @param {number} key */
  #describe(key) {
    const { replay, frame, turn } = this.playhead;
    const unit = frame.pieces.find(key);
    const close = iconButton("close", "Select nothing", () => this.select(null));
    const title = el("strong", {}, `Unit ${idOf(key)}`);
    const owner = el("span", { class: "name" }, replay.header.players[seatOf(key)]);
    const header = el("header", {}, token(seatOf(key)), title, owner, close);
    if (!unit) return [header, el("p", {}, "Not on the board on this day."), this.#lifeSpan()];

    this.#trace(key);
    const before = replay.pieces(turn - 1)?.find(key) ?? (turn > 0 ? frame.homes[unit.seat] : unit);
    /** @param {number} value */
    const exactly = (value) => (unit.rounded ? `${value.toFixed(6)}…` : `${value}`);
    const facts = {
      x: exactly(unit.x),
      y: exactly(unit.y),
      moved: `${Number(distance(before, unit).toFixed(3))} km`,
    };
    const list = Object.entries(facts).flatMap(([name, text]) => [
      el("dt", {}, name),
      el("dd", {}, text),
    ]);
    const fate = el("p", { class: unit.lost ? "alarm" : "" }, fateOf(frame, unit, this.names));
    return [header, el("dl", {}, list), fate, this.#lifeSpan()];
  }

  #lifeSpan() {
    const { life, playhead } = this;
    if (!life || life.places.length === 0) return null;
    /** @type {(verb: string, turn: number) => Node} */
    const link = (verb, turn) =>
      button(`${verb} day ${playhead.replay.numbers[turn]}`, () => playhead.jump(turn), {
        "data-key": verb,
      });
    const spawned = link(life.first > 0 ? "Spawned on" : "Here since", life.first);
    return el("div", { class: "chips" }, spawned, life.isLost && link("Lost on", life.last));
  }

  /** @param {number} key */
  async #trace(key) {
    const { replay, turn } = this.playhead;
    const life = (this.life ??= new UnitHistory(replay, key, turn));
    if (life.isTracing || turn <= life.last) return;
    await life.trace();
    if (!life.isCancelled && life.last >= turn) this.select(key);
  }
}
