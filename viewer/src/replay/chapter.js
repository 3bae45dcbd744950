// Decodes some turns of a replay. src/show/page/viewer_data.cpp encodes them.

import { Pieces } from "#viewer/replay/pieces.js";

const stepsInCell = 1e6;
const [unmoved, exact] = [0, 1];

class Stream {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  byte() {
    return this.bytes[this.at++];
  }

  varint() {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value;
    }
  }

  double() {
    return this.view.getFloat64((this.at += 8) - 8, true);
  }
}

/** @param {string} base64 */
function bytesOf(base64) {
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {PackedChapter} packed */
async function inflate({ data, sizes }) {
  const bytes = new Uint8Array(sizes.reduce((sum, size) => sum + size));
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const read = async () => {
    const reader = readable.getReader();
    for (let at = 0, part; !(part = await reader.read()).done; at += part.value.length) {
      bytes.set(part.value, at);
    }
  };
  await Promise.all([writer.write(bytesOf(data)), writer.close(), read()]);
  return bytes;
}

/** A run of turns, counted from 0 within it. They are decoded only as far as they are asked for. */
export class Chapter {
  /** @type {Pieces[]} */
  #pieces = [];
  /** Where each turn starts in the stream of notes, and in that of layers. */
  #noteStarts = [0];
  #layerStarts = [0];

  /** @param {PackedChapter} packed */
  static async unpack(packed) {
    try {
      return new Chapter(await inflate(packed), packed.sizes);
    } catch (cause) {
      throw new Error("This page is damaged. Make it again from the replay.", { cause });
    }
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number[]} sizes
   */
  constructor(bytes, sizes) {
    let end = 0;
    const streams = sizes.map((size) => new Stream(bytes.subarray(end, (end += size))));
    this.notes = streams[0];
    this.layers = streams[1];
    this.roster = streams[2];
    this.exact = streams[3];
    /** The low, middle and high bytes of the pieces' steps. */
    this.steps = streams.slice(4);
    /** About how many bytes it holds once all is decoded. */
    this.weight = bytes.length + 21 * this.roster.bytes.length;
  }

  /**
   * @param {number} turn
   * @returns {Frame}
   */
  frame(turn) {
    const notes = this.#notesOf(turn);
    const area = notes.width * notes.height;
    const layers = this.#layersOf(turn, notes.layers, area);
    return { ...notes, layers, pieces: this.pieces(turn) };
  }

  /** @param {number} turn */
  pieces(turn) {
    while (this.#pieces.length <= turn) {
      this.#pieces.push(this.#nextPieces(this.#pieces.at(-1) ?? new Pieces(0)));
    }
    return this.#pieces[turn];
  }

  /** @param {number} turn */
  #notesOf(turn) {
    const starts = this.#noteStarts;
    const { bytes } = this.notes;
    while (starts.length <= turn + 1) starts.push(bytes.indexOf(10, starts.at(-1)) + 1);
    return JSON.parse(new TextDecoder().decode(bytes.subarray(starts[turn], starts[turn + 1])));
  }

  /**
   * @param {number} turn
   * @param {string[]} names
   * @param {number} area
   */
  #layersOf(turn, names, area) {
    const stream = this.layers;
    const starts = this.#layerStarts;
    const cells = new Uint8Array(names.length * area);
    for (let next = Math.min(turn, starts.length - 1); next <= turn; next++) {
      stream.at = starts[next];
      for (let at = 0; at < cells.length;) {
        const value = stream.byte();
        const end = at + stream.varint();
        if (next === turn) cells.fill(value, at, end);
        at = end;
      }
      starts[next + 1] = stream.at;
    }
    return Object.fromEntries(
      names.map((name, index) => [name, cells.subarray(index * area, (index + 1) * area)]),
    );
  }

  /** @param {Pieces} before */
  #nextPieces(before) {
    const pieces = new Pieces(this.roster.varint());
    const { xs, ys, keys, flags } = pieces;
    for (let index = 0, old = 0, key = 0; index < pieces.length; index++) {
      const code = this.roster.varint();
      const placing = code & 3;
      keys[index] = key += code >> 3;
      let rounded = 0;
      if (placing === exact) {
        xs[index] = this.exact.double();
        ys[index] = this.exact.double();
      } else {
        while (before.keys[old] < key) old++;
        const wasRounded = before.flags[old] & Pieces.rounded;
        const stays = placing === unmoved;
        xs[index] = stays ? before.xs[old] : this.#stepFrom(before.xs[old], wasRounded);
        ys[index] = stays ? before.ys[old] : this.#stepFrom(before.ys[old], wasRounded);
        rounded = stays ? wasRounded : Pieces.rounded;
      }
      flags[index] = rounded | (code & 4 ? Pieces.lost : 0);
    }
    return pieces;
  }

  /**
   * @param {number} place
   * @param {number} wasRounded
   */
  #stepFrom(place, wasRounded) {
    const { steps } = this;
    const step = ((steps[0].byte() << 8) | (steps[1].byte() << 16) | (steps[2].byte() << 24)) >> 8;
    const from = wasRounded ? Math.round(place * stepsInCell) : Math.floor(place * stepsInCell);
    return (from + step) / stepsInCell;
  }
}
