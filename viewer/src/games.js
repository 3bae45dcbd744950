// The only place that names each game's drawing.

import { BttcStage } from "#viewer/bttc/stage.js";
import { VoronoiStage } from "#viewer/voronoi/stage.js";

/** @type {Record<string, new (playhead: import("#viewer/replay/playhead.js").Playhead) => Stage>} */
export const stages = { voronoi: VoronoiStage, bttc: BttcStage };
