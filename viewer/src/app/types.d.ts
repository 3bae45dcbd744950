// What `landgrab serve` answers. src/serve writes it.

interface ServedGame {
  name: string;
  title: string;
  min_players: number;
  max_players: number;
  options: {
    name: string;
    help: string;
    choices: string[];
    preset: string | number | null;
    high: number;
    /** The form of a value that is not a number, such as "X:Y/X:Y". */
    notation: string | null;
  }[];
  bots: { name: string; summary: string; parameters: string[] }[];
}

/** A file in the served folder, or the number of a game that the server played. With a `version`,
 * the server refuses a file that has since been overwritten. */
type ReplaySource = { file: string; version?: string } | { game: number };

/** A position file. The game adds keys of its own. */
interface Position {
  format: string;
  version: number;
  game: string;
  options?: Options;
  scores?: number[];
}

interface LibraryEntry {
  live: boolean;
  game?: string;
  players?: string[];
  /** In seconds since 1970. */
  modified: number;
  seed?: string;
  scores?: number[];
  ranks?: number[];
  cut_short?: boolean;
  /** For a database, the command that wrote it, and its count of games. */
  command?: string;
  games?: number;
}

interface Library {
  folder: string;
  complete: boolean;
  files: (LibraryEntry & { name: string; kind: string })[];
  games: (LibraryEntry & { number: number; error: string })[];
}

/** The next chapters of a replay. The last update has its ending, or an error. */
interface ReplayUpdate {
  heading: ReplayHeader | null;
  live: boolean;
  chapters: PackedChapter[];
  ending?: Result;
  error?: string;
}

/** The answer of each route under /api. Other folders declare more. */
interface ApiAnswers {
  library: Library;
  start: { game: number };
  order: {};
  stop: {};
  open: { film: number; guest: number | null; version?: string };
  film: ReplayUpdate;
  position: Position;
  study: { text: string; heading: ReplayHeader; chapter: PackedChapter };
  "league-game": ReplaySource & { recorded: Result };
  "tournament-game": ReplaySource & { recorded: Result };
}
