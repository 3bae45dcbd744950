/** Where one unit stood on each turn of its life. */
export class UnitHistory {
  /** For the turns from `first` on. @type {Point[]} */
  places = [];
  isLost = false;
  isTracing = false;
  /** Stops the tracing. */
  isCancelled = false;

  /**
   * @param {import("#viewer/replay/replay.js").Replay} replay
   * @param {number} key
   * @param {number} turn One on which it is on the board.
   */
  constructor(replay, key, turn) {
    this.replay = replay;
    this.key = key;
    this.first = turn;
  }

  get last() {
    return this.first + this.places.length - 1;
  }

  /** Reads the replay both ways, as far as it has not been read. */
  async trace() {
    this.isTracing = true;
    const earlier = await this.#follow(this.first - 1, -1);
    const later = await this.#follow(this.last + 1, 1);
    this.places = [...earlier.reverse(), ...this.places, ...later];
    this.first -= earlier.length;
    this.isLost ||= later.at(-1)?.lost ?? false;
    this.isTracing = false;
  }

  /**
   * @param {number} turn
   * @param {1 | -1} step
   */
  async #follow(turn, step) {
    const places = [];
    for await (const { pieces } of this.replay.walk(turn, step)) {
      const unit = pieces.find(this.key);
      if (!unit || this.isCancelled) break;
      places.push(unit);
    }
    return places;
  }
}
