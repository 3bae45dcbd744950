// A report as src/arena/report/page_report.cpp writes it.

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

interface ApiAnswers {
  tournament: { live: boolean; report: TournamentReport; games: StoredGame[]; more: boolean };
}
