import { paintDrawings } from "#viewer/board/drawings.js";
import {
  card,
  iconButton,
  restoreToggles,
  saveToggles,
  showDialog,
  Toggle,
} from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { botName } from "#viewer/ui/names.js";

/** Each bot's message, standard error and drawings in the current turn. */
export class BotOutput {
  /** @type {Record<string, Toggle>} */
  #toggles = {};

  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    const { players, built_in, withheld } = playhead.replay.header;
    this.seats = players.map((name, seat) => {
      const text = new Toggle("Text", true, () => (this.#update(), playhead.announce("paint")));
      // A built-in bot draws all its plans, which would hide the game and the reader's own drawings.
      const drawings = new Toggle("Drawings", !built_in[seat], () => playhead.announce("paint"));
      Object.assign(this.#toggles, { [`text${seat}`]: text, [`drawings${seat}`]: drawings });
      const expand = iconButton("expand", "Read in a large window", () => this.#expand(seat));
      const lines = {
        failure: el("p", { class: "alarm" }),
        warning: el("p", { class: "message" }),
        message: el("p", { class: "message" }),
        error: el("pre", { class: "alarm", tabindex: 0 }),
        stderr: el("pre", { tabindex: 0 }),
      };
      const switches = withheld[seat]
        ? el("span", { class: "hint" }, "not published")
        : [expand, text.element, drawings.element];
      const element = el(
        "div",
        { class: `bot-output seat-${seat}`, role: "group", "aria-label": `Output of seat ${seat}` },
        el("header", {}, token(seat), botName(name, players), switches),
        el("div", { class: "lines" }, Object.values(lines)),
      );
      return { element, text, drawings, expand, lines };
    });
    this.element = card(
      "Bots' output",
      this.seats.map(({ element }) => element),
    );
    playhead.on("turn", () => this.#update());
  }

  save() {
    return saveToggles(this.#toggles);
  }

  /** @param {URLSearchParams} link */
  restore(link) {
    restoreToggles(this.#toggles, link);
    this.#update();
  }

  #update() {
    this.seats.forEach(({ text, drawings, expand, lines }, seat) => {
      const answer = this.playhead.frame.answers[seat];
      const shown = text.on ? answer : null;
      write(lines.failure, [answer?.status, answer?.detail].filter(Boolean).join(": "));
      write(lines.warning, shown?.warning ?? "");
      write(lines.message, shown?.message ?? "");
      write(lines.error, shown?.error ?? "");
      write(lines.stderr, shown?.stderr ?? "");
      expand.hidden = !shown?.error && !shown?.stderr;
      drawings.element.dataset.count = `${answer?.drawings?.length ?? ""}`;
    });
  }

  /** @param {number} seat */
  #expand(seat) {
    const { replay, frame, turn } = this.playhead;
    const { error, stderr } = frame.answers[seat] ?? {};
    this.playhead.pause();
    const title = `Standard error of seat ${seat}, ${replay.header.turn} ${replay.numbers[turn]}`;
    const texts = [el("pre", { class: "alarm" }, error), el("pre", {}, stderr)];
    showDialog(title, texts).classList.add("wide");
  }

  /**
   * @param {import("#viewer/board/painter.js").Painter} painter
   * @param {number} offset
   */
  paint(painter, offset) {
    this.playhead.frame.answers.forEach((answer, seat) => {
      if (!this.seats[seat].drawings.on) return;
      paintDrawings(painter, answer?.drawings ?? [], seat, offset);
    });
  }
}
