/**
 * A piece's key holds its seat and its id, and sorts by both.
 * @param {number} seat
 * @param {number} id
 */
export const keyOf = (seat, id) => (seat << 16) | id;

/** @param {number} key */
export const seatOf = (key) => key >> 16;

/** @param {number} key */
export const idOf = (key) => key & 0xffff;

/** @typedef {Point & {key: number, seat: number, id: number, lost: boolean, rounded: boolean}} Piece */

/** The pieces of one turn, in order of key. They are kept in columns, since there may be 80,000. */
export class Pieces {
  static lost = 1;
  /** Its place was cut to millionths of a cell. */
  static rounded = 2;

  /** @param {number} length */
  constructor(length) {
    this.length = length;
    const buffer = new ArrayBuffer(21 * length);
    this.xs = new Float64Array(buffer, 0, length);
    this.ys = new Float64Array(buffer, 8 * length, length);
    this.keys = new Int32Array(buffer, 16 * length, length);
    this.flags = new Uint8Array(buffer, 20 * length, length);
  }

  /**
   * @param {number} index
   * @returns {Piece}
   */
  at(index) {
    const key = this.keys[index];
    return {
      key,
      seat: seatOf(key),
      id: idOf(key),
      x: this.xs[index],
      y: this.ys[index],
      lost: (this.flags[index] & Pieces.lost) !== 0,
      rounded: (this.flags[index] & Pieces.rounded) !== 0,
    };
  }

  all() {
    return Array.from({ length: this.length }, (_, index) => this.at(index));
  }

  /**
   * The index of the first piece whose key is not below this one.
   * @param {number} key
   */
  lowerBound(key) {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {number} key */
  find(key) {
    const index = this.lowerBound(key);
    return this.keys[index] === key ? this.at(index) : null;
  }
}
