import { button, card, field } from "#viewer/ui/controls.js";
import { el, fill, refill, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { counted } from "#viewer/ui/numbers.js";
import { fateOf } from "#viewer/voronoi/fate.js";
import { lossButtons } from "#viewer/voronoi/losses.js";

/** The selected unit's place and fate, and who would be lost. */
export class UnitCard {
  /** @param {import("#viewer/voronoi/what_if/editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const change = () => {
      const [x, y] = this.place.map((input) => input.valueAsNumber);
      if (editor.unit && Number.isFinite(x + y)) editor.edited.move(editor.unit.key, { x, y });
    };
    /** @type {HTMLInputElement[]} */
    this.place = ["x", "y"].map(() => el("input", { type: "number", step: "any", change }));
    this.title = el("header");
    this.fate = el("p");
    const remove = button("Delete", () => editor.remove());
    const fields = [field("x", this.place[0]), field("y", this.place[1]), remove];
    this.selection = el(
      "div",
      { class: "inspector" },
      this.title,
      el("div", { class: "go" }, fields),
      this.fate,
    );
    this.hint = el(
      "p",
      { class: "hint" },
      "Click to add a unit, and drag to move one. A right click deletes.",
    );
    this.losses = el("div", { class: "inspector" });
    this.element = card("Unit", this.hint, this.selection, this.losses);
  }

  update() {
    const { unit, edited } = this.editor;
    const { frame } = edited.evaluated;
    const count = frame.facts.losses.length;
    refill(
      this.losses,
      count > 0 && el("h3", {}, `${counted(count, "unit")} would be lost`),
      count > 0 && lossButtons(frame.facts, (key) => this.editor.select(key)),
    );
    this.selection.hidden = !unit;
    this.hint.hidden = !!unit;
    if (!unit) return;
    fill(this.title, token(unit.seat), el("strong", {}, `Unit ${unit.id}`));
    [unit.x, unit.y].forEach((value, axis) => {
      if (this.place[axis] !== document.activeElement) this.place[axis].value = `${value}`;
    });
    const evaluated = frame.pieces.find(unit.key);
    const seats = frame.homes.map((_, seat) => `seat ${seat}`);
    write(this.fate, evaluated ? fateOf(frame, evaluated, seats) : "");
    this.fate.className = unit.lost ? "alarm" : "";
  }
}
