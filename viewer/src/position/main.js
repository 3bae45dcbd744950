// A position, shown as a replay with one turn.

import { gameModule } from "#viewer/game_modules.js";
import { ReplayPage } from "#viewer/replay/page.js";
import { Replay } from "#viewer/replay/replay.js";

/**
 * @param {{heading: ReplayHeader, chapter: PackedChapter}} data
 * @param {AbortSignal} signal
 */
export async function show({ heading, chapter }, signal = new AbortController().signal) {
  const replay = new Replay(heading, gameModule(heading.game).marks);
  replay.extend([chapter], { turns: 0, end: null, players: [] });
  await ReplayPage.open(replay, { signal, turn: 0 });
}
