import { HumanPlayer } from "#viewer/bttc/human_player.js";
import { playCard } from "#viewer/bttc/play_card.js";
import { BttcView } from "#viewer/bttc/view.js";
import { counted } from "#viewer/ui/numbers.js";

/** @type {GameModule} */
export default {
  View: BttcView,
  marks: {
    fill: {
      name: "big fill",
      shape: "M-1-1h2v2h-2zM-.4-.4v.8h.8v-.8z",
      words: (amount) => `surrounded ${counted(amount, "cell")}`,
      priority: 1,
      leastAmount: 8,
      isGraded: true,
      canBeUndone: true,
    },
    back: {
      name: "BACK",
      shape: "M0-1.1v1.1L1.35-1.1v2.2L0 0v1.1L-1.35 0z",
      words: (amount) => `went BACK ${amount}`,
      priority: 2,
      rewinds: true,
    },
  },
  homeCard: playCard,
  humanControls: (playhead, source, seat) => new HumanPlayer(playhead, source, seat).extras,
};
