import { counted } from "#viewer/ui/numbers.js";
import { VoronoiView } from "#viewer/voronoi/view.js";
import { whatIfButton, whatIfCard } from "#viewer/voronoi/what_if/links.js";
import { showWhatIf } from "#viewer/voronoi/what_if/page.js";

/** @type {GameModule} */
export default {
  View: VoronoiView,
  marks: {
    loss: {
      name: "units lost",
      shape: "M-.38-1.1h.76v2.2h-.76z",
      words: (amount) => `lost ${counted(amount, "unit")}`,
      priority: 1,
      isGraded: true,
      recurs: true,
    },
    home: {
      name: "home captured",
      shape: "M0-1.35L1.35 0H.95v1.15h-1.9V0h-.4z",
      words: (amount) => `lost its home and ${counted(amount, "unit")}`,
      priority: 2,
      recurs: true,
    },
  },
  pages: { "what-if": showWhatIf },
  positionPage: "what-if",
  homeCard: whatIfCard,
  replayActions: (playhead, source) => [whatIfButton(playhead, source)],
};
