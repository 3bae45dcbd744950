// What the engine sends. src/show/film.cpp, src/arena/report.cpp and src/serve write it.

type Options = Record<string, string | number | null>;

interface Point {
  x: number;
  y: number;
}

interface Heading {
  game: string;
  title: string;
  /** "day" or "round". */
  turn: string;
  options: Options;
  seed: string;
  players: string[];
}

interface PlayerResult {
  bot: string;
  score: number;
  rank: number;
  status: string;
  detail?: string;
  failed_turn?: number;
}

interface Result {
  turns: number;
  /** Null if the replay is cut short. */
  end: string | null;
  players: PlayerResult[];
}

/** One seat after one turn. */
type Tally = [cells: number, score: number, units: number, thinkMs: number | null];

type MarkKind = "loss" | "home" | "fill" | "back" | "failure" | "error";

interface Mark {
  turn: number;
  kind: MarkKind;
  seat: number;
  amount: number;
  /** For a BACK, the turn whose board came back. */
  since: number;
}

interface PackedChapter {
  rows: [number: number, ...tallies: Tally[]][];
  marks: [turn: number, kind: MarkKind, seat: number, amount: number, since: number][];
  /** Of the streams that are deflated together in `data`. */
  sizes: number[];
  data: string;
}

interface Drawing {
  shape: "point" | "line" | "cell" | "label";
  at: [number, number];
  to?: [number, number];
  colour?: string;
  text?: string;
}

interface Answer {
  think_ms: number;
  status?: string;
  detail?: string;
  message?: string;
  stderr?: string;
  error?: string;
  drawings?: Drawing[];
}

interface Frame<Facts = any> {
  width: number;
  height: number;
  /** A byte for each cell, row by row. Those that name a seat hold it plus 1, and 0 for nobody. */
  layers: Record<string, Uint8Array>;
  pieces: import("#viewer/replay/pieces.js").Pieces;
  homes: (Point & { lost: boolean })[];
  facts: Facts;
  answers: (Answer | null)[];
}

type Cause = "home_lost" | "disputed_cell" | "cut_off";

interface VoronoiFacts {
  /** For each phase, each seat's. */
  cells: number[][];
  losses: [seat: number, id: number, cause: Cause][];
}

interface BttcFacts {
  next_round: number;
  orders: (string | null)[];
  can_go_back: boolean[];
  longest_back: number;
}

/** A game's own part of the replay page. */
interface Stage {
  /** What goes above the board, and among the cards beside it. */
  tools: Node[];
  cards: Node[];
  charts: import("#viewer/replay/charts.js").ChartName[];
  keys: Shortcut[];
  /** From a bot's coordinates to the board's. */
  drawingOffset: number;
  /** The earliest turn that a picture of `turn` can use. */
  remembers(turn: number): number;
  /** The turn has changed. Its frame and the one before are loaded. */
  update(): void;
  paint(brush: import("#viewer/board/brush.js").Brush): void;
  /** A seat's line on the scoreboard. */
  describe(seat: number): string;
  click?(place: Point, reach: number): void;
  /** Its part of a link. */
  save?(): Record<string, string | null>;
  restore?(link: URLSearchParams): void;
}

interface Shortcut {
  /** Values of KeyboardEvent.key. */
  keys: string[];
  help: string;
  /** Gets the key's place in `keys`. */
  act(index: number, event: KeyboardEvent): void;
}

type Interval = [low: number | null, high: number | null];

interface Form {
  bot: string;
  seats: number;
  mean_score: number | null;
  ci95: Interval;
  share: number | null;
  share_ci95: Interval;
  mean_place: number | null;
  place_ci95: Interval;
}

interface Standing extends Form {
  games: number;
  wins: number;
  rating: number | null;
  rating_ci95: Interval;
  failures: number;
}

interface Meeting {
  bot: string;
  against: string;
  wins: number;
  draws: number;
  losses: number;
  mean_lead: number;
  lead_ci95: Interval;
}

interface HeatMap {
  rows: string;
  columns: string;
  cells: (Form & { row: string | number | null; column: string | number | null })[];
}

interface StoredGame extends Result {
  number: number;
  options: Options;
  command: string;
}

interface Trouble {
  number: number;
  bot: string;
  status: string;
  turn: number | null;
  detail: string;
  command: string;
}

interface TournamentReport {
  title: string;
  file: string;
  seed: string;
  games: number;
  players: number;
  measure: "score" | "rank";
  seed_is_idle: boolean;
  seats_are_even: boolean;
  standings: Standing[];
  head_to_head: Meeting[];
  heat_map: HeatMap | null;
  worst_losses: (StoredGame & { seat: number; deficit: number })[];
  conduct: { bot: string; think_mean_ms: number }[];
  failures: { count: number; first: Trouble[]; with_errors: number; first_with_errors: Trouble[] };
}

interface GameOnOffer {
  name: string;
  title: string;
  min_players: number;
  max_players: number;
  options: { name: string; help: string; choices: string[]; preset: string | number | null }[];
  bots: { name: string; summary: string }[];
}

type Unit = [id: number, x: number, y: number];

interface Position {
  format: string;
  version: number;
  game: string;
  options?: Options;
  scores?: number[];
  day: number;
  units: Unit[][];
}

type PageData =
  | {
      page: "replay";
      turn: number | null;
      heading: Heading;
      ending: Result;
      chapters: PackedChapter[];
    }
  | { page: "report"; report: TournamentReport }
  | { page: "app"; games: GameOnOffer[] };
