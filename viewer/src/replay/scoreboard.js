import { card } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { token } from "#viewer/ui/icons.js";
import { botName } from "#viewer/ui/names.js";
import { whole } from "#viewer/ui/numbers.js";

const places = ["1st", "2nd", "3rd", "4th"];

/** Each seat's name, score and a line about it. */
export class Scoreboard {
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
      );
      return { element, ...parts };
    });
    const rows = this.rows.map(({ element }) => element);
    this.element = card(title, el("ul", { class: "scoreboard" }, rows));
  }

  /** @param {{score: number, detail: string, rank?: number, isOut?: boolean}[]} seats */
  show(seats) {
    const best = Math.max(1, ...seats.map(({ score }) => score));
    seats.forEach(({ score, detail, rank, isOut }, seat) => {
      const row = this.rows[seat];
      write(row.score, whole(score));
      write(row.detail, [`seat ${seat}`, detail].filter(Boolean).join(" · "));
      write(row.badge, [rank && places[rank - 1], isOut && "out"].filter(Boolean).join(", "));
      row.badge.className = `badge ${isOut ? "alarm" : rank === 1 ? "winner" : ""}`;
      row.bar.style.scale = `${score / best} 1`;
    });
  }
}
