import { hatchSprite, tokenSprite } from "#viewer/board/sprites.js";
import { contrastOf } from "#viewer/ui/colours.js";
import { clamp } from "#viewer/ui/numbers.js";
import { palette } from "#viewer/ui/theme.js";

/** @typedef {{width?: number, dashed?: boolean, halo?: boolean, alpha?: number}} Pen */

/** Paints one picture of a board. Places are in cells, and sizes in CSS pixels. */
export class Painter {
  /**
   * @param {import("#viewer/ui/surface.js").Surface} surface
   * @param {import("#viewer/board/camera.js").Camera} camera
   */
  constructor({ context, density }, camera) {
    this.context = context;
    this.density = density;
    this.colours = palette();
    this.board = camera.board;
    /** CSS pixels along a cell. */
    this.scale = camera.scale;
    this.corner = camera.toScreen({ x: 0, y: 0 });
    // Cells end on whole pixels of the screen, so that they meet without seams or blur.
    context.resetTransform();
    /** @type {(cells: number, at: (place: number) => number) => number[]} */
    const edges = (cells, at) => Array.from({ length: cells + 1 }, (_, n) => Math.round(at(n)));
    this.columns = edges(this.board.width, (x) => this.#across(x));
    this.rows = edges(this.board.height, (y) => this.#down(y));
  }

  /** @param {number} x */
  #across(x) {
    return (this.corner.x + x * this.scale) * this.density;
  }

  /** @param {number} y */
  #down(y) {
    return (this.corner.y + y * this.scale) * this.density;
  }

  /**
   * Whether a colour is too close to the theme's background to be seen without an outline.
   * @param {string} colour
   */
  isFaint(colour) {
    return contrastOf(colour, this.colours.paper) < 2;
  }

  /** @param {string} colour */
  #haloFor(colour) {
    return this.isFaint(colour) ? this.colours.ink : this.colours.paper;
  }

  /** @param {string} colour */
  hatching(colour) {
    return this.context.createPattern(hatchSprite(colour, this.density), "repeat") ?? colour;
  }

  /**
   * Fills each cell of a layer with the style for its value, if there is one.
   * @param {Uint8Array} layer
   * @param {(string | CanvasPattern | null)[]} styles
   */
  fill(layer, styles, alpha = 1) {
    const { context, columns, rows } = this;
    const { width, height } = this.board;
    context.globalAlpha = alpha;
    styles.forEach((style, value) => {
      if (!style) return;
      context.fillStyle = style;
      for (let at = layer.indexOf(value); at >= 0 && at < width * height;) {
        const [x, y] = [at % width, Math.floor(at / width)];
        let end = x + 1;
        while (end < width && layer[y * width + end] === value) end++;
        context.fillRect(columns[x], rows[y], columns[end] - columns[x], rows[y + 1] - rows[y]);
        at = layer.indexOf(value, y * width + end);
      }
    });
    context.globalAlpha = 1;
  }

  /**
   * Lines the inside of each region of a layer with the colour for its value, if there is one.
   * @param {Uint8Array} layer
   * @param {(string | null)[]} colours
   */
  outline(layer, colours, thickness = clamp(this.scale / 6, 1, 2)) {
    const { context, columns, rows } = this;
    const { width, height } = this.board;
    const edge = Math.max(1, Math.round(thickness * this.density));
    // On large cells, the notch at a region's inner corner would show.
    const mitres = this.scale > 12 && width * height < 2000;
    let inUse = -1;
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const value = layer[at];
        const west = x === 0 || layer[at - 1] !== value;
        const east = x === width - 1 || layer[at + 1] !== value;
        const north = y === 0 || layer[at - width] !== value;
        const south = y === height - 1 || layer[at + width] !== value;
        const colour = (mitres || west || east || north || south) && colours[value];
        if (!colour) continue;
        if (inUse !== value) context.fillStyle = colour;
        inUse = value;
        const [left, top, right, bottom] = [columns[x], rows[y], columns[x + 1], rows[y + 1]];
        if (west) context.fillRect(left, top, edge, bottom - top);
        if (east) context.fillRect(right - edge, top, edge, bottom - top);
        if (north) context.fillRect(left, top, right - left, edge);
        if (south) context.fillRect(left, bottom - edge, right - left, edge);
        if (!mitres) continue;
        if (layer[at - width - 1] !== value) context.fillRect(left, top, edge, edge);
        if (layer[at - width + 1] !== value) context.fillRect(right - edge, top, edge, edge);
        if (layer[at + width - 1] !== value) context.fillRect(left, bottom - edge, edge, edge);
        if (layer[at + width + 1] !== value)
          context.fillRect(right - edge, bottom - edge, edge, edge);
      }
    }
  }

  /** The lines between cells, if the cells are large enough. */
  grid() {
    if (this.scale < 9) return;
    const { context, columns, rows } = this;
    const { width, height } = this.board;
    const line = Math.round(this.density);
    context.fillStyle = this.colours.paper;
    context.globalAlpha = 0.45;
    for (const x of columns) context.fillRect(x, rows[0], line, rows[height] - rows[0]);
    for (const y of rows) context.fillRect(columns[0], y, columns[width] - columns[0], line);
    context.globalAlpha = 1;
  }

  /**
   * @param {Point} place Anywhere in the cell.
   * @param {string} colour
   */
  cell(place, colour, alpha = 1) {
    const [x, y] = [Math.floor(place.x), Math.floor(place.y)];
    const [left, top] = [Math.round(this.#across(x)), Math.round(this.#down(y))];
    const [right, bottom] = [Math.round(this.#across(x + 1)), Math.round(this.#down(y + 1))];
    Object.assign(this.context, { fillStyle: colour, globalAlpha: alpha });
    this.context.fillRect(left, top, right - left, bottom - top);
    this.context.globalAlpha = 1;
  }

  /**
   * @param {string} colour
   * @param {Pen} pen
   */
  #stroke(colour, { width = 1.5, dashed = false, halo = false, alpha = 1 }) {
    const { context, density } = this;
    context.globalAlpha = alpha;
    if (halo) {
      context.strokeStyle = this.#haloFor(colour);
      context.lineWidth = (width + 2.5) * density;
      context.stroke();
    }
    if (dashed) context.setLineDash([width * density, 2.5 * width * density]);
    context.strokeStyle = colour;
    context.lineWidth = width * density;
    context.stroke();
    if (dashed) context.setLineDash([]);
    context.globalAlpha = 1;
  }

  /**
   * @param {Point[]} places
   * @param {string} colour
   * @param {Pen} pen
   */
  line(places, colour, pen = {}) {
    if (places.length < 2) return;
    this.context.beginPath();
    for (const { x, y } of places) this.context.lineTo(this.#across(x), this.#down(y));
    this.#stroke(colour, pen);
  }

  /**
   * Lines of one screen pixel, which cost far less than wider ones.
   * @param {Point[][]} lines
   * @param {string} colour
   */
  hairlines(lines, colour, alpha = 1) {
    const { context } = this;
    context.beginPath();
    for (const [first, ...rest] of lines) {
      context.moveTo(this.#across(first.x), this.#down(first.y));
      for (const { x, y } of rest) context.lineTo(this.#across(x), this.#down(y));
    }
    context.lineCap = "butt";
    this.#stroke(colour, { width: 1 / this.density, alpha });
    context.lineCap = "round";
  }

  /**
   * @param {Point} place
   * @param {number} radius
   * @param {string} colour
   * @param {Pen} pen
   */
  ring({ x, y }, radius, colour, pen = {}) {
    this.context.beginPath();
    this.context.arc(this.#across(x), this.#down(y), radius * this.density, 0, 2 * Math.PI);
    this.#stroke(colour, pen);
  }

  /**
   * @param {Point} place
   * @param {number} radius
   * @param {string} colour
   * @param {Pen} pen
   */
  cross({ x, y }, radius, colour, pen = {}) {
    const [across, down, arm] = [this.#across(x), this.#down(y), radius * this.density];
    this.context.beginPath();
    for (const slope of [-arm, arm]) {
      this.context.moveTo(across - arm, down - slope);
      this.context.lineTo(across + arm, down + slope);
    }
    this.#stroke(colour, pen);
  }

  /**
   * Returns a function that puts the seat's token at a place.
   * @param {number} seat
   * @param {number} radius
   */
  token(seat, radius) {
    const sprite = tokenSprite(seat, radius * this.density);
    const half = sprite.width / 2;
    return (/** @type {Point} */ { x, y }) => {
      const [left, top] = [Math.round(this.#across(x) - half), Math.round(this.#down(y) - half)];
      this.context.drawImage(sprite, left, top);
    };
  }

  /**
   * Text that would cross the edge of the canvas is moved inside it.
   * @param {Point} place Its middle.
   * @param {string} text
   * @param {string} colour
   */
  label({ x, y }, text, colour, size = 12) {
    const { context, density } = this;
    Object.assign(context, {
      font: `600 ${size * density}px ${this.colours.font}`,
      textAlign: "center",
      textBaseline: "middle",
      lineWidth: (size / 4) * density,
      strokeStyle: this.#haloFor(colour),
      fillStyle: colour,
    });
    const { width, height } = context.canvas;
    const [across, down] = [this.#across(x), this.#down(y)];
    if (across < 0 || across > width || down < 0 || down > height) return;
    const room = width - 2 * context.lineWidth;
    const halfWidth = Math.min(room, context.measureText(text).width) / 2 + context.lineWidth;
    const halfHeight = 0.75 * size * density;
    const left = clamp(across, halfWidth, width - halfWidth);
    const top = clamp(down, halfHeight, height - halfHeight);
    context.strokeText(text, left, top, room);
    context.fillText(text, left, top, room);
  }
}
