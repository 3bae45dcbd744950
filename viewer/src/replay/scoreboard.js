import { card } from "#viewer/ui/controls.js";
import { el, fill, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { botName } from "#viewer/ui/names.js";
import { whole } from "#viewer/ui/numbers.js";

const places = ["1st", "2nd", "3rd", "4th"];

/** Each seat's name, score and a line about it. */
export class Scoreboard {
  /** Those on show. @type {(Mark | undefined)[]} */
  #failures = [];

  /**
   * @param {string} title
   * @param {string[]} names
   */
  constructor(title, names) {
    this.rows = names.map((name, seat) => {
      const parts = {
        badge: el("span", { class: "badge" }),
        score: el("strong", { class: "score" }),
        bar: el("i"),
        detail: el("span", { class: "detail" }),
        reason: el("p", { class: "reason alarm" }),
      };
      const element = el(
        "li",
        { class: `seat-${seat}` },
        token(seat),
        botName(name, names),
        parts.badge,
        parts.score,
        el("span", { class: "meter" }, parts.bar),
        parts.detail,
        parts.reason,
      );
      return { element, ...parts };
    });
    const rows = this.rows.map(({ element }) => element);
    this.element = card(title, el("ul", { class: "scoreboard" }, rows));
  }

  /**
   * @param {{score: number, detail: string, rank?: number, failure?: Mark}[]} seats
   * @param {(failure: Mark) => Node} [linkTo] Leads to the turn of a failure.
   */
  show(seats, linkTo) {
    const best = Math.max(1, ...seats.map(({ score }) => score));
    seats.forEach(({ score, detail, rank, failure }, seat) => {
      const row = this.rows[seat];
      write(row.score, whole(score));
      write(row.detail, [`seat ${seat}`, detail].filter(Boolean).join(" · "));
      write(
        row.badge,
        [rank && places[rank - 1], failure && `out: ${failure.status}`].filter(Boolean).join(", "),
      );
      row.badge.className = `badge ${failure ? "alarm" : rank === 1 ? "winner" : ""}`;
      if (failure !== this.#failures[seat]) {
        fill(row.reason, failure && [linkTo?.(failure), failure.detail]);
        this.#failures[seat] = failure;
      }
      row.bar.style.scale = `${score / best} 1`;
    });
  }
}
