import { paintDrawings } from "#viewer/board/drawings.js";
import { card, Toggle } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";

/** What each bot said, wrote to standard error and drew in the turn. */
export class BotOutput {
  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    this.seats = playhead.replay.header.players.map((name, seat) => {
      const text = new Toggle("Text", true, () => this.#update());
      // A bare name is a built-in bot, whose plans would hide the game and one's own drawings.
      const isOwn = !/^\w+(:|$)/.test(name);
      const drawings = new Toggle("Drawings", isOwn, () => playhead.announce("paint"));
      const lines = {
        failure: el("p", { class: "alarm" }),
        message: el("p", { class: "message" }),
        error: el("pre", { class: "alarm", tabindex: 0 }),
        stderr: el("pre", { tabindex: 0 }),
      };
      const label = el("span", { class: "name", title: name }, name);
      const element = el(
        "div",
        { class: `bot-output seat-${seat}`, role: "group", "aria-label": `Output of seat ${seat}` },
        el("header", {}, token(seat), label, text.element, drawings.element),
        el("div", { class: "lines" }, Object.values(lines)),
      );
      return { element, text, drawings, lines };
    });
    this.element = card(
      "Bots' output",
      this.seats.map(({ element }) => element),
    );
    playhead.on("turn", () => this.#update());
  }

  #update() {
    this.seats.forEach(({ text, drawings, lines }, seat) => {
      const answer = this.playhead.frame.answers[seat];
      const shown = text.on ? answer : null;
      write(lines.failure, answer?.status ? `${answer.status}: ${answer.detail}` : "");
      write(lines.message, shown?.message ?? "");
      write(lines.error, shown?.error ?? "");
      write(lines.stderr, shown?.stderr ?? "");
      drawings.element.dataset.count = `${answer?.drawings?.length ?? ""}`;
    });
  }

  /**
   * @param {import("#viewer/board/painter.js").Painter} painter
   * @param {number} offset
   */
  paint(painter, offset) {
    this.playhead.frame.answers.forEach((answer, seat) => {
      if (this.seats[seat].drawings.on)
        paintDrawings(painter, answer?.drawings ?? [], seat, offset);
    });
  }
}
