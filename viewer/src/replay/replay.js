import { Chapter } from "#viewer/replay/chapter.js";
import { styleOf } from "#viewer/replay/marks.js";

const mostBytesUnpacked = 96e6;
const mostFramesKept = 16;

/**
 * A game's turns, from 0. Every turn's stats and marks are in memory; frames are unpacked on demand.
 * It sends "grow" when a live game adds turns, or ends.
 */
export class Replay extends EventTarget {
  /** The day or round of each turn. @type {number[]} */
  numbers = [];
  /** For each turn, each seat's. @type {SeatStats[][]} */
  stats = [];
  /** In order of turn. @type {Mark[]} */
  marks = [];
  /** Null while more may come. @type {Result | null} */
  ending = null;
  /** The error that stopped more turns from arriving, if any. */
  fault = "";

  /** @type {{first: number, packed: PackedChapter}[]} */
  #chapters = [];
  /** For each turn. @type {number[]} */
  #chapterOf = [];
  /** The most recently used is last. @type {Map<number, Chapter>} */
  #unpacked = new Map();
  /** @type {Map<number, Promise<Chapter>>} */
  #unpacking = new Map();
  /** @type {Map<number, Frame>} */
  #frames = new Map();

  /**
   * @param {ReplayHeader} header
   * @param {Record<string, MarkStyle>} markStyles The game's own.
   */
  constructor(header, markStyles = {}) {
    super();
    this.header = header;
    this.markStyles = markStyles;
  }

  get last() {
    return this.numbers.length - 1;
  }

  /** The marks that took the game back, so that the turns between `since` and `turn` were undone. */
  get rewinds() {
    return this.marks.filter(({ style, turn, since }) => style.rewinds && since < turn);
  }

  /**
   * The rewind that undoes this turn, if any.
   * @param {number} turn
   */
  undoerOf(turn) {
    return this.rewinds.find((rewind) => rewind.since < turn && turn < rewind.turn);
  }

  get isPosition() {
    return this.header.seed === null;
  }

  get isGrowing() {
    return this.ending === null && this.fault === "";
  }

  /**
   * @param {PackedChapter[]} chapters
   * @param {Result | null} ending
   */
  extend(chapters, ending = null, fault = "") {
    for (const packed of chapters) {
      const index = this.#chapters.push({ first: this.numbers.length, packed }) - 1;
      for (const [number, ...stats] of packed.rows) {
        this.numbers.push(number);
        this.stats.push(stats);
        this.#chapterOf.push(index);
      }
      for (const [turn, kind, seat, amount, since, status, detail] of packed.marks) {
        const style = styleOf(kind, this.markStyles);
        this.marks.push({ turn, kind, style, seat, amount, since, status, detail });
      }
    }
    this.ending = ending;
    this.fault = fault;
    this.dispatchEvent(new Event("grow"));
  }

  /**
   * Makes those turns' frames available. Returns whether any was not.
   * @param {number} first
   * @param {number} last
   */
  async load(first, last) {
    const missing = [];
    const end = this.#chapterOf[Math.min(last, this.last)];
    for (let index = this.#chapterOf[Math.max(0, first)]; index <= end; index++) {
      const chapter = this.#unpacked.get(index);
      if (chapter) this.#keep(index, chapter);
      else missing.push(this.#unpack(index));
    }
    await Promise.all(missing);
    return missing.length > 0;
  }

  /**
   * Null unless the turn is loaded. The same holds for `pieces`.
   * @param {number} turn
   */
  frame(turn) {
    let frame = this.#frames.get(turn);
    if (!frame) {
      const index = this.#chapterOf[turn];
      frame = this.#unpacked.get(index)?.frame(turn - this.#chapters[index].first);
    }
    if (!frame) return null;
    this.#frames.delete(turn);
    this.#frames.set(turn, frame);
    const [oldest] = this.#frames.keys();
    if (this.#frames.size > mostFramesKept) this.#frames.delete(oldest);
    return frame;
  }

  /** @param {number} turn */
  pieces(turn) {
    const index = this.#chapterOf[turn];
    return this.#unpacked.get(index)?.pieces(turn - this.#chapters[index].first) ?? null;
  }

  /**
   * The pieces of each turn from `turn` on, in either direction, without displacing what is loaded.
   * @param {number} turn
   * @param {1 | -1} step
   */
  async *walk(turn, step) {
    while (turn >= 0 && turn <= this.last) {
      const index = this.#chapterOf[turn];
      const { first, packed } = this.#chapters[index];
      const chapter = this.#unpacked.get(index) ?? (await Chapter.unpack(packed));
      for (; this.#chapterOf[turn] === index; turn += step) {
        yield { turn, pieces: chapter.pieces(turn - first) };
      }
      await new Promise((resume) => setTimeout(resume)); // The page stays alive meanwhile.
    }
  }

  /** @param {number} index */
  async #unpack(index) {
    const unpacking = this.#unpacking.get(index) ?? Chapter.unpack(this.#chapters[index].packed);
    this.#unpacking.set(index, unpacking);
    this.#keep(index, await unpacking);
    this.#unpacking.delete(index);
    let weight = 0;
    for (const chapter of this.#unpacked.values()) weight += chapter.weight;
    for (const [oldest, chapter] of this.#unpacked) {
      if (weight <= mostBytesUnpacked || this.#unpacked.size <= 4) break;
      weight -= chapter.weight;
      this.#unpacked.delete(oldest);
    }
  }

  /**
   * @param {number} index
   * @param {Chapter} chapter
   */
  #keep(index, chapter) {
    this.#unpacked.delete(index);
    this.#unpacked.set(index, chapter);
  }
}
