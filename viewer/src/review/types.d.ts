/** An order of a review. Each path is a list of [x, y]. */
interface OrderSketch {
  order: string;
  paths: [number, number][][];
}

interface Mistake {
  turn: number;
  cost: number;
  ci95: [number, number];
  why: string;
  repeated_in: number[];
  played: OrderSketch;
  better: OrderSketch;
}

/** What `landgrab review --json` prints. */
interface Review {
  seat: number;
  unit: string;
  mistakes: Mistake[];
  costs: { turn: number; cost: number }[];
}
