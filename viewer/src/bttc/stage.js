// Back to the Code's board, from the layers of src/bttc/frame.cpp.

import { recentRewind, undoerOf, wayOf } from "#viewer/bttc/rewinds.js";
import { Toggle } from "#viewer/ui/controls.js";
import { el, write } from "#viewer/ui/dom.js";
import { counted } from "#viewer/ui/numbers.js";

/** @typedef {import("#viewer/board/brush.js").Brush} Brush */

const trailRounds = 12;
const glowRounds = 5;

/** @implements {Stage} */
export class BttcStage {
  /** The score is the cells, and each seat has one pawn. @type {Stage["charts"]} */
  charts = ["cells", "lead", "think"];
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

  /** @param {number} turn */
  remembers(turn) {
    return Math.min(turn - trailRounds, recentRewind(this.playhead.film, turn)?.since ?? turn);
  }

  update() {
    const { film, turn } = this.playhead;
    const undoer = undoerOf(film, turn);
    const back = undoer ?? recentRewind(film, turn);
    if (!back) return write(this.banner, "");
    const deed = film.marks
      .filter((mark) => mark.kind === "back" && mark.turn === back.turn)
      .map(({ seat, amount }) => `${film.heading.players[seat]}'s BACK ${amount}`)
      .join(" and ");
    const when = `in round ${film.numbers[back.turn]}`;
    write(
      this.banner,
      undoer
        ? `Abandoned timeline: undone by ${deed} ${when}`
        : `Hatched: undone by ${deed} ${when}`,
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

  /** @param {Brush} brush */
  paint(brush) {
    const { film, frame, turn } = this.playhead;
    const { owners, reach } = frame.layers;
    const { unowned, grounds, seats, faintInk } = brush.colours;
    brush.fill(owners, [unowned, ...grounds]);
    brush.grid();
    if (this.reach.on) this.#paintReach(brush, reach);
    this.#paintAbandoned(brush);
    const fills = film.marks.filter(
      (mark) => mark.kind === "fill" && mark.turn <= turn && mark.turn > turn - glowRounds,
    );
    for (const fill of fills) this.#paintGlow(brush, fill);
    brush.outline(owners, [null, ...seats]);
    if (undoerOf(film, turn)) {
      const everywhere = new Uint8Array(owners.length);
      brush.fill(everywhere, [brush.hatching(faintInk)], 0.22);
    }
    this.#paintPawns(brush);
    for (const fill of fills) this.#paintGain(brush, fill);
  }

  /**
   * @param {Brush} brush
   * @param {Uint8Array} reach
   */
  #paintReach(brush, reach) {
    const { width } = brush.board;
    const dots = brush.colours.seats.map((_, seat) => brush.token(seat, brush.scale * 0.13));
    brush.fill(reach, [null, ...brush.colours.grounds], 0.35);
    reach.forEach((first, at) => {
      if (first) dots[first - 1]({ x: (at % width) + 0.5, y: Math.floor(at / width) + 0.5 });
    });
  }

  /**
   * After a BACK, the cells and the ways that it took back.
   * @param {Brush} brush
   */
  #paintAbandoned(brush) {
    const { film, frame, turn } = this.playhead;
    const back = recentRewind(film, turn);
    const abandoned = back && film.frame(back.turn - 1);
    if (!abandoned) return;
    const { seats } = brush.colours;
    const gone = abandoned.layers.owners.map((owner, at) => (frame.layers.owners[at] ? 0 : owner));
    brush.fill(gone, [null, ...seats.map((colour) => brush.hatching(colour))], 0.55);
    for (const pawn of abandoned.pieces.all()) {
      for (const way of wayOf(film, pawn.key, back.since, back.turn - 1)) {
        brush.line(way, seats[pawn.seat], { width: 2, dashed: true });
      }
      brush.ring(pawn, brush.scale * 0.3, seats[pawn.seat], { width: 2, halo: true });
    }
  }

  /**
   * The cells of a fill that their seat still holds, which a BACK may have changed.
   * @param {Mark} fill
   */
  #cellsOf({ turn, seat }) {
    const { film, frame } = this.playhead;
    const filled = film.frame(turn)?.layers.filled ?? [];
    return frame.layers.owners.map((owner, at) => +(owner === seat + 1 && filled[at] === owner));
  }

  /**
   * @param {Brush} brush
   * @param {Mark} fill
   */
  #paintGlow(brush, fill) {
    const age = (this.playhead.turn - fill.turn) / glowRounds;
    brush.fill(this.#cellsOf(fill), [null, brush.colours.seats[fill.seat]], 0.55 * (1 - age));
  }

  /**
   * @param {Brush} brush
   * @param {Mark} fill
   */
  #paintGain(brush, fill) {
    const { width } = brush.board;
    const cells = [...this.#cellsOf(fill)].flatMap((isFilled, at) => (isFilled ? [at] : []));
    if (cells.length === 0) return;
    /** @param {(at: number) => number} coordinate */
    const mean = (coordinate) => cells.reduce((sum, at) => sum + coordinate(at), 0) / cells.length;
    const middle = { x: mean((at) => at % width) + 0.5, y: mean((at) => (at / width) | 0) + 0.5 };
    const size = Math.max(11, brush.scale * (cells.length > 5 ? 0.85 : 0.5));
    brush.label(middle, `+${fill.amount}`, brush.colours.ink, size);
  }

  /** @param {Brush} brush */
  #paintPawns(brush) {
    const { film, frame, turn, progress } = this.playhead;
    const pawns = frame.pieces.all();
    for (const pawn of pawns) {
      const way = wayOf(film, pawn.key, turn - trailRounds, turn).at(-1) ?? [];
      const from = way.at(-2) ?? pawn;
      const sharers = pawns.filter(({ x, y }) => x === pawn.x && y === pawn.y);
      const aside = (sharers.indexOf(pawn) - (sharers.length - 1) / 2) * 0.3;
      const place = {
        x: from.x + (pawn.x - from.x) * progress + aside,
        y: from.y + (pawn.y - from.y) * progress,
      };
      if (this.trails.on) {
        const pen = { width: brush.scale * 0.16, alpha: 0.5 };
        brush.line([...way.slice(0, -1), place], brush.colours.seats[pawn.seat], pen);
      }
      brush.token(pawn.seat, Math.min(40, brush.scale * 0.38))(place);
    }
  }
}
