import { Board } from "#viewer/board/board.js";
import { stages } from "#viewer/games.js";
import { Chart } from "#viewer/replay/charts.js";
import { momentsCard } from "#viewer/replay/moments.js";
import { Playhead, prefersStillness } from "#viewer/replay/playhead.js";
import { Scoreboard } from "#viewer/replay/scoreboard.js";
import { Transport } from "#viewer/replay/transport.js";
import { Voices } from "#viewer/replay/voices.js";
import { iconButton } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { listenForKeys } from "#viewer/ui/keys.js";
import { amendLink, numberIn, readLink } from "#viewer/ui/link.js";
import { copy, optionsText, showPage } from "#viewer/ui/shell.js";

/**
 * What a server adds to the page.
 * @typedef {object} Extras
 * @property {Node[]} [actions] For the bar.
 * @property {Node[]} [cards]
 * @property {() => Shortcut[]} [keys] They come before the page's own.
 * @property {(place: Point) => void} [click]
 */

/** A game's board, with its controls, scores, charts and bots' output. */
export class ReplayPage {
  #linkTimer = 0;

  /**
   * @param {import("#viewer/replay/film.js").Film} film With one turn at least.
   * @param {{signal: AbortSignal, turn: number | null, extras?: (playhead: Playhead) => Extras}} settings
   *   It opens on the turn that the address names, or else on `turn`. With neither, it plays.
   */
  static async open(film, { signal, turn, extras }) {
    await film.load(0, 0);
    signal.throwIfAborted();
    const playhead = new Playhead(film, /** @type {Frame} */ (film.frame(0)), signal);
    const page = new ReplayPage(playhead, extras?.(playhead) ?? {});
    const link = readLink();
    await page.follow(link, turn ?? 0);
    const mayMove = film.isGrowing || !prefersStillness.matches;
    if (turn === null && !link.has("turn") && mayMove && !signal.aborted) playhead.play();
    return page;
  }

  /**
   * @param {Playhead} playhead
   * @param {Extras} extras
   */
  constructor(playhead, extras) {
    const { film, frame, signal } = playhead;
    const { heading } = film;
    this.playhead = playhead;
    const stage = (this.stage = new stages[heading.game](playhead));
    const voices = new Voices(playhead);
    const transport = new Transport(playhead);
    this.scoreboard = new Scoreboard("Score", heading.players);
    this.notice = el("p", { class: "notice alarm", role: "alert" });
    /** @type {import("#viewer/board/board.js").Scene} */
    const scene = {
      paint: (brush) => (stage.paint(brush), voices.paint(brush, stage.drawingOffset)),
      click: (place, reach) => (extras.click?.(place), stage.click?.(place, reach)),
    };
    const board = (this.board = new Board(frame, scene, signal));

    const copyLink = () => (this.#saveLink(), copy(location.href, "Link"));
    const keys = [
      ...transport.keys,
      ...stage.keys,
      ...board.keys,
      { keys: ["l"], help: "Copy a link to this turn", act: copyLink },
    ];
    const actions = [
      ...(extras.actions ?? []),
      iconButton("link", "Copy a link to this turn", copyLink),
      listenForKeys(() => [...(extras.keys?.() ?? []), ...keys], signal),
    ];
    const charts = stage.charts.map((name) => new Chart(name, playhead).element);
    const main = el(
      "main",
      { class: `theatre ${frame.width > 1.3 * frame.height ? "wide" : "square"}` },
      el(
        "section",
        { class: "card stage", "aria-label": "Game" },
        this.notice,
        el("div", { class: "tools" }, stage.tools, board.zoomButtons),
        board.element,
        transport.element,
      ),
      el(
        "div",
        { class: "side" },
        extras.cards,
        this.scoreboard.element,
        stage.cards,
        voices.element,
        momentsCard(playhead),
      ),
      el("section", { class: "card charts", "aria-label": "Charts" }, charts),
    );
    const start = film.numbers[0] > 0 ? `from ${heading.turn} ${film.numbers[0]} · ` : "";
    const about = `${start}${optionsText(heading.options)} · seed ${heading.seed}`;
    showPage({ title: heading.title, about, actions }, main);

    playhead.on("turn", () => this.#showTurn());
    playhead.on("paint", () => this.#repaint());
    film.addEventListener("grow", () => this.#showStanding(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#linkTimer));
  }

  /**
   * Shows what a link names.
   * @param {URLSearchParams} link
   */
  async follow(link, usualTurn = 0) {
    await this.playhead.jump(numberIn(link, "turn") ?? usualTurn);
    this.stage.restore?.(link);
  }

  async #showTurn() {
    const { film, turn } = this.playhead;
    this.stage.update();
    this.#repaint();
    // Trails may reach into a chapter that is still packed. The turn does not wait for them.
    await new Promise((resume) => setTimeout(resume, 30));
    if (this.playhead.wanted !== turn) return;
    const wasIncomplete = await film.load(this.stage.remembers(turn), turn);
    if (wasIncomplete && this.playhead.wanted === turn) this.#repaint();
  }

  #repaint() {
    this.#showStanding();
    this.board.repaint();
    // Browsers ignore an address that changes too often.
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setTimeout(() => this.playhead.playing || this.#saveLink(), 150);
  }

  #saveLink() {
    const { film, turn, signal } = this.playhead;
    if (signal.aborted) return;
    const isFollowing = film.isGrowing && turn === film.last;
    amendLink({ turn: isFollowing ? null : turn, ...this.stage.save?.() });
  }

  #showStanding() {
    const { film, turn } = this.playhead;
    const failures = film.marks.filter((mark) => mark.kind === "failure" && mark.turn <= turn);
    const final = turn === film.last && film.ending?.end ? film.ending : null;
    this.scoreboard.show(
      film.tallies[turn].map(([, score], seat) => ({
        score,
        detail: this.stage.describe(seat),
        rank: final?.players[seat].rank,
        isOut: failures.some((mark) => mark.seat === seat),
      })),
    );
    const cutShort = film.ending && !film.ending.end;
    write(this.notice, cutShort ? `This replay is cut short after turn ${film.last}.` : film.fault);
  }
}
