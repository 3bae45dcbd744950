import { measures } from "#viewer/replay/charts.js";
import { clamp, counted } from "#viewer/ui/numbers.js";

/**
 * The view of a game that has none of its own: who holds each cell, the homes and the pieces.
 * @implements {GameView}
 */
export class PlainView {
  /** @type {Node[]} */
  tools = [];
  /** @type {Node[]} */
  cards = [];
  /** @type {Shortcut[]} */
  keys = [];
  charts = [measures.cells, measures.score, measures.think];
  drawingOffset = 0;

  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
  }

  /** @param {number} seat */
  describe(seat) {
    const { replay, turn } = this.playhead;
    return counted(replay.stats[turn][seat][0], "cell");
  }

  /** @param {import("#viewer/board/painter.js").Painter} painter */
  paint(painter) {
    const { layers, homes, pieces } = this.playhead.frame;
    const [owners] = Object.values(layers);
    const { unowned, grounds, seats } = painter.colours;
    painter.fill(owners, [unowned, ...grounds]);
    painter.grid();
    painter.outline(owners, [null, ...seats]);
    const radius = clamp(0.38 * painter.scale, 3, 40);
    homes.forEach((home, seat) => {
      painter.ring(home, radius + 6, seats[seat], { width: 3, halo: true, dashed: home.lost });
    });
    for (const piece of pieces.all()) {
      if (piece.lost) painter.cross(piece, radius, seats[piece.seat], { width: 2.5, halo: true });
      else painter.token(piece.seat, radius)(piece);
    }
  }
}
