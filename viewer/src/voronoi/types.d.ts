type LossCause = "home_lost" | "disputed_cell" | "cut_off";

/** Written by src/voronoi/frame.cpp. */
interface VoronoiFacts {
  /** Each seat's cells after the spawn, the move and the losses. */
  cells: number[][];
  losses: [seat: number, id: number, cause: LossCause][];
}

type VoronoiUnit = [id: number, x: number, y: number];

interface VoronoiPosition extends Position {
  day: number;
  units: VoronoiUnit[][];
}
