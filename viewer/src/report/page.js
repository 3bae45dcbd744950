import { gameEntry, troubleEntry } from "#viewer/report/games.js";
import { headToHeadTable } from "#viewer/report/head_to_head.js";
import { heatMaps } from "#viewer/report/heat_maps.js";
import { figures, standingsTable } from "#viewer/report/standings.js";
import { card, field, menu, Segments } from "#viewer/ui/controls.js";
import { el, fill, refill, write } from "#viewer/ui/dom.js";
import { capitalised, counted, percent } from "#viewer/ui/numbers.js";
import { showPage } from "#viewer/ui/shell.js";

/** A matrix of more would be too large to read. */
const mostBotsCompared = 24;

/** @param {string | false} text */
const hint = (text) => text && el("p", { class: "hint" }, text);

/** A tournament's charts. A server shows newer reports in the same page, and its choices stay. */
export class ReportPage {
  /** @type {TournamentReport | null} */
  #report = null;

  /**
   * @param {{linkOf?: (number: number) => string, cards?: Node[], actions?: Node[]}} extras
   */
  constructor({ linkOf, cards = [], actions = [] } = {}) {
    this.linkOf = linkOf;
    this.actions = actions;
    const names = figures.map(({ name }) => name);
    this.figure = new Segments("Figure", names, 0, () => this.#update());
    this.loser = menu("Bot whose losses are shown", [], () => this.#update());
    this.about = el("span");
    this.standings = el("div");
    this.comparisons = el("div", { class: "stack" });
    this.losses = el("ol", { class: "games" });
    this.troubles = el("div", { class: "stack" });
    this.main = el(
      "main",
      { class: "sheet" },
      card("Standings", el("div", { class: "corner" }, this.figure.element), this.standings),
      this.comparisons,
      card("Worst losses", el("div", { class: "corner" }, field("of", this.loser)), this.losses),
      this.troubles,
      cards,
    );
  }

  /** @param {TournamentReport} report */
  show(report) {
    if (!this.#report) {
      this.figure.index = report.measure === "score" ? 0 : 1;
      const bots = report.standings.map(({ bot }) => el("option", { value: bot }, bot));
      fill(this.loser, bots);
      const title = `${report.title} tournament`;
      showPage({ title, about: this.about, actions: this.actions }, this.main);
    }
    this.#report = report;
    this.#update();
  }

  #update() {
    const report = this.#report;
    if (!report) return;
    write(this.about, `${report.file} · ${counted(report.games, "game")} · seed ${report.seed}`);
    fill(
      this.standings,
      standingsTable(report, figures[this.figure.index]),
      hint("Each bar is a 95% interval."),
      hint(!report.seats_are_even && "Bots have not sat equally often in each seat."),
      hint(report.seed_is_idle && "Some games repeat others exactly, and count once in intervals."),
    );
    fill(this.comparisons, this.#comparisons(report));

    const losses = report.worst_losses
      .filter((game) => game.players[game.seat].bot === this.loser.value)
      .map((game) =>
        gameEntry(game, this.linkOf, `behind by ${percent(game.deficit)} of all points`),
      );
    refill(
      this.losses,
      losses.length > 0 ? losses : el("li", { class: "hint" }, "It has lost none."),
    );

    const { count, first, with_errors, first_with_errors } = report.failures;
    const troubles = [...first, ...first_with_errors].map((it) => troubleEntry(it, this.linkOf));
    const total = `${counted(count, "seat")} failed, and ${with_errors} reported errors.`;
    const rest = troubles.length < count + with_errors ? " The first of each are shown." : "";
    const list = el("ol", { class: "games" }, troubles);
    refill(this.troubles, troubles.length > 0 && card("Failures", hint(total + rest), list));
  }

  /** @param {TournamentReport} report */
  #comparisons({ standings, head_to_head, heat_map, players }) {
    const bots = standings.slice(0, mostBotsCompared).map(({ bot }) => bot);
    const limit = bots.length < standings.length ? ` Only the best ${bots.length} are shown.` : "";
    const meetings = `How often the row's bot finished above the column's, with wins, draws and losses.`;
    const shares = `Each bot's share of all points. Blue is above an even ${percent(1 / players, 0)}, and orange below.`;
    return [
      card("Head to head", headToHeadTable(head_to_head, bots), hint(meetings + limit)),
      heat_map &&
        card(
          `${capitalised(heat_map.rows)} by ${heat_map.columns}`,
          heatMaps(heat_map, bots, players),
          hint(shares + limit),
        ),
    ];
  }
}
