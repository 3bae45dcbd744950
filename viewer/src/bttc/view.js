// Back to the Code's board, from the layers of src/bttc/frame.cpp.

import { recentRewind, wayOf } from "#viewer/bttc/rewinds.js";
import { measures } from "#viewer/replay/charts.js";
import { restoreToggles, saveToggles, Toggle } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { shortName } from "#viewer/ui/names.js";
import { counted } from "#viewer/ui/numbers.js";

/** @typedef {import("#viewer/board/painter.js").Painter} Painter */

const trailRounds = 12;
const glowRounds = 5;

/**
 * @param {string[]} names
 * @param {number} seat
 */
const possessive = (names, seat) =>
  names[seat] === "you" ? "your" : `${shortName(names[seat], names, 24)}'s`;

/** @implements {GameView} */
export class BttcView {
  /** The score is the cells, and each seat has one pawn. */
  charts = [
    { ...measures.cells, marks: ["fill", "back"] },
    { ...measures.lead, marks: ["back"] },
    measures.think,
  ];
  /** A bot names cells, and means their middles. */
  drawingOffset = 0.5;
  /** @type {Node[]} */
  cards = [];

  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    const repaint = () => playhead.announce("paint");
    this.reach = new Toggle("First to reach", false, repaint);
    this.trails = new Toggle("Trails", true, repaint);
    this.banner = el("p", { class: "banner", role: "note" });
    this.tools = [this.reach.element, this.trails.element, this.banner];
    /** @type {Shortcut[]} */
    this.keys = [
      { keys: ["r"], help: "Who reaches each free cell first", act: () => this.reach.flip() },
      { keys: ["t"], help: "Trails", act: () => this.trails.flip() },
    ];
  }

  save() {
    return saveToggles({ reach: this.reach, trails: this.trails });
  }

  /** @param {URLSearchParams} link */
  restore(link) {
    restoreToggles({ reach: this.reach, trails: this.trails }, link);
  }

  /** @param {number} turn */
  earliestTurn(turn) {
    return Math.min(turn - trailRounds, recentRewind(this.playhead.replay, turn)?.since ?? turn);
  }

  update() {
    const { replay, turn } = this.playhead;
    const undoer = replay.undoerOf(turn);
    const back = undoer ?? recentRewind(replay, turn);
    if (!back) return write(this.banner, "");
    const backs = replay.marks
      .filter((mark) => mark.kind === "back" && mark.turn === back.turn)
      .map(({ seat, amount }) => `${possessive(replay.header.players, seat)} BACK ${amount}`)
      .join(" and ");
    const when = `in round ${replay.numbers[back.turn]}`;
    write(
      this.banner,
      undoer
        ? `Abandoned timeline: undone by ${backs} ${when}`
        : `Hatched: undone by ${backs} ${when}`,
    );
  }

  /** @param {number} seat */
  describe(seat) {
    const { facts, layers } = /** @type {Frame<BttcFacts>} */ (this.playhead.frame);
    const order = facts.orders[seat];
    const nearest = layers.reach.filter((first) => first === seat + 1).length;
    return [
      order && (order.startsWith("BACK") ? order : `to ${order}`),
      `first to ${counted(nearest, "cell")}`,
      facts.can_go_back[seat] ? "has BACK" : "BACK spent",
    ]
      .filter(Boolean)
      .join(" · ");
  }

  /** @param {Painter} painter */
  paint(painter) {
    const { replay, frame, turn } = this.playhead;
    const { owners, reach } = frame.layers;
    const { unowned, grounds, seats, faintInk } = painter.colours;
    painter.fill(owners, [unowned, ...grounds]);
    painter.grid();
    if (this.reach.on) this.#paintReach(painter, reach);
    this.#paintAbandoned(painter);
    const fills = replay.marks.filter(
      (mark) => mark.kind === "fill" && mark.turn <= turn && mark.turn > turn - glowRounds,
    );
    for (const fill of fills) this.#paintGlow(painter, fill);
    painter.outline(owners, [null, ...seats]);
    if (replay.undoerOf(turn)) {
      const everywhere = new Uint8Array(owners.length);
      painter.fill(everywhere, [painter.hatching(faintInk)], 0.22);
    }
    this.#paintPawns(painter);
    for (const fill of fills) this.#paintGain(painter, fill);
  }

  /**
   * @param {Painter} painter
   * @param {Uint8Array} reach
   */
  #paintReach(painter, reach) {
    const { width } = painter.board;
    const dots = painter.colours.seats.map((_, seat) => painter.token(seat, painter.scale * 0.13));
    painter.fill(reach, [null, ...painter.colours.grounds], 0.35);
    reach.forEach((first, at) => {
      if (first) dots[first - 1]({ x: (at % width) + 0.5, y: Math.floor(at / width) + 0.5 });
    });
  }

  /**
   * After a BACK, the cells and the ways that it took back.
   * @param {Painter} painter
   */
  #paintAbandoned(painter) {
    const { replay, frame, turn } = this.playhead;
    const back = recentRewind(replay, turn);
    const abandoned = back && replay.frame(back.turn - 1);
    if (!abandoned) return;
    const { seats } = painter.colours;
    const gone = abandoned.layers.owners.map((owner, at) => (frame.layers.owners[at] ? 0 : owner));
    painter.fill(gone, [null, ...seats.map((colour) => painter.hatching(colour))], 0.55);
    for (const pawn of abandoned.pieces.all()) {
      for (const way of wayOf(replay, pawn.key, back.since, back.turn - 1)) {
        painter.line(way, seats[pawn.seat], { width: 2, dashed: true });
      }
      painter.ring(pawn, painter.scale * 0.3, seats[pawn.seat], { width: 2, halo: true });
    }
  }

  /**
   * The cells of a fill that their seat still holds, which a BACK may have changed.
   * @param {Mark} fill
   */
  #cellsOf({ turn, seat }) {
    const { replay, frame } = this.playhead;
    const filled = replay.frame(turn)?.layers.filled ?? [];
    return frame.layers.owners.map((owner, at) => +(owner === seat + 1 && filled[at] === owner));
  }

  /**
   * @param {Painter} painter
   * @param {Mark} fill
   */
  #paintGlow(painter, fill) {
    const age = (this.playhead.turn - fill.turn) / glowRounds;
    painter.fill(this.#cellsOf(fill), [null, painter.colours.seats[fill.seat]], 0.55 * (1 - age));
  }

  /**
   * @param {Painter} painter
   * @param {Mark} fill
   */
  #paintGain(painter, fill) {
    const { width } = painter.board;
    const cells = [...this.#cellsOf(fill)].flatMap((isFilled, at) => (isFilled ? [at] : []));
    if (cells.length === 0) return;
    /** @param {(at: number) => number} coordinate */
    const mean = (coordinate) => cells.reduce((sum, at) => sum + coordinate(at), 0) / cells.length;
    const middle = { x: mean((at) => at % width) + 0.5, y: mean((at) => (at / width) | 0) + 0.5 };
    const size = Math.max(11, painter.scale * (cells.length > 5 ? 0.85 : 0.5));
    painter.label(middle, `+${fill.amount}`, painter.colours.ink, size);
  }

  /** @param {Painter} painter */
  #paintPawns(painter) {
    const { replay, frame, turn, progress } = this.playhead;
    const pawns = frame.pieces.all();
    for (const pawn of pawns) {
      const way = wayOf(replay, pawn.key, turn - trailRounds, turn).at(-1) ?? [];
      const from = way.at(-2) ?? pawn;
      const sharers = pawns.filter(({ x, y }) => x === pawn.x && y === pawn.y);
      const aside = (sharers.indexOf(pawn) - (sharers.length - 1) / 2) * 0.3;
      const place = {
        x: from.x + (pawn.x - from.x) * progress + aside,
        y: from.y + (pawn.y - from.y) * progress,
      };
      if (this.trails.on) {
        const pen = { width: painter.scale * 0.16, alpha: 0.5 };
        painter.line([...way.slice(0, -1), place], painter.colours.seats[pawn.seat], pen);
      }
      painter.token(pawn.seat, Math.min(40, painter.scale * 0.38))(place);
    }
  }
}
