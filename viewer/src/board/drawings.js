/**
 * Paints what a bot drew.
 * @param {import("#viewer/board/painter.js").Painter} painter
 * @param {Drawing[]} drawings
 * @param {number} seat
 * @param {number} offset From the bot's coordinates to the board's.
 */
export function paintDrawings(painter, drawings, seat, offset) {
  /** @param {[number, number]} pair */
  const placeOf = ([x, y]) => ({ x: x + offset, y: y + offset });
  for (const { shape, at, to = at, text = "", colour = painter.colours.seats[seat] } of drawings) {
    if (shape === "cell") painter.cell(placeOf(at), colour, 0.5);
    else if (shape === "point") painter.ring(placeOf(at), 1.5, colour, { width: 3, halo: true });
    else if (shape === "label") painter.label(placeOf(at), text, colour);
    else
      painter.line([placeOf(at), placeOf(to)], colour, {
        width: 1.25,
        alpha: 0.85,
        halo: painter.isFaint(colour),
      });
  }
}
