type LossCause = "home_lost" | "disputed_cell" | "cut_off";

/** Written by src/voronoi/frame.cpp. */
interface VoronoiFacts {
  /** Each seat's cells after the spawn, the move and the losses. */
  cells: number[][];
  /** The pocket is the cut-off region in which the unit stood. */
  losses: [seat: number, id: number, cause: LossCause, pocketCells: number][];
}

type VoronoiUnit = [id: number, x: number, y: number];

interface VoronoiPosition extends Position {
  day: number;
  units: VoronoiUnit[][];
  first_units?: boolean;
}
