// Small pictures that are drawn once and then copied, which is much quicker than a path each time.

import { el } from "#viewer/ui/dom.js";
import { seatShapes } from "#viewer/ui/icons.js";
import { palette, theme } from "#viewer/ui/theme.js";

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();
theme.addEventListener("change", () => sprites.clear());

/**
 * @param {string} name
 * @param {number} size
 * @param {(context: CanvasRenderingContext2D) => void} draw
 */
function sprite(name, size, draw) {
  let canvas = sprites.get(name);
  if (!canvas) {
    if (sprites.size > 200) sprites.clear();
    canvas = el("canvas", { width: size, height: size });
    draw(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
    sprites.set(name, canvas);
  }
  return canvas;
}

/**
 * @param {number} seat
 * @param {number} radius In the screen's own pixels.
 */
export function tokenSprite(seat, radius) {
  const rounded = Math.round(radius * 4) / 4;
  const half = Math.ceil(rounded * 1.7);
  return sprite(`token ${seat} ${rounded}`, 2 * half, (context) => {
    const shape = new Path2D(seatShapes[seat]);
    context.setTransform(rounded, 0, 0, rounded, half, half);
    Object.assign(context, { lineWidth: 0.55, lineJoin: "round", strokeStyle: palette().paper });
    context.stroke(shape);
    context.fillStyle = palette().seats[seat];
    context.fill(shape);
  });
}

/**
 * A tile of diagonal lines.
 * @param {string} colour
 * @param {number} density
 */
export function hatchSprite(colour, density) {
  const size = Math.round(6 * density);
  return sprite(`hatch ${colour} ${size}`, size, (context) => {
    Object.assign(context, { lineWidth: 1.2 * density, strokeStyle: colour });
    for (const shift of [-size, 0, size]) {
      context.moveTo(shift - 1, size + 1);
      context.lineTo(shift + size + 1, -1);
    }
    context.stroke();
  });
}
