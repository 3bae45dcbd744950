/** Where one unit stood on each turn of its life. */
export class UnitHistory {
  /** The first turn on which it is on the board. */
  first = 0;
  /** For the turns from `first` on. Empty until the unit is found. @type {import("#viewer/replay/pieces.js").Piece[]} */
  places = [];
  isLost = false;
  isTracing = false;
  /** Set it to stop the tracing. */
  isCancelled = false;
  /** The last turn that the replay had when it was traced. */
  #tracedTo = -1;

  /**
   * @param {import("#viewer/replay/replay.js").Replay} replay
   * @param {number} key
   */
  constructor(replay, key) {
    this.replay = replay;
    this.key = key;
  }

  get last() {
    return this.first + this.places.length - 1;
  }

  /**
   * Whether `trace` could learn more about this turn, as in a live game that has grown.
   * @param {number} turn
   */
  lacks(turn) {
    return !this.isTracing && !this.isLost && turn > this.#tracedTo;
  }

  /**
   * Reads the replay in both directions from a turn, on which the unit need not be alive.
   * @param {number} turn
   */
  async trace(turn) {
    this.isTracing = true;
    const from = this.#tracedTo;
    this.#tracedTo = this.replay.last;
    if (this.places.length === 0) {
      const found =
        from >= 0
          ? await this.#find(from, 1)
          : ((await this.#find(turn, -1)) ?? (await this.#find(turn, 1)));
      if (found !== null) {
        this.places = (await this.#follow(found, -1)).reverse();
        this.first = found + 1 - this.places.length;
        this.isLost = this.#endsInLoss;
      }
    }
    if (this.places.length > 0 && !this.isLost) {
      this.places = [...this.places, ...(await this.#follow(this.last + 1, 1))];
      this.isLost = this.#endsInLoss;
    }
    this.isTracing = false;
  }

  get #endsInLoss() {
    return this.places.at(-1)?.lost ?? false;
  }

  /**
   * The nearest turn in that direction on which the unit is on the board.
   * @param {number} from
   * @param {1 | -1} step
   */
  async #find(from, step) {
    for await (const { turn, pieces } of this.replay.walk(from, step)) {
      if (this.isCancelled) break;
      if (pieces.find(this.key)) return turn;
    }
    return null;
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
