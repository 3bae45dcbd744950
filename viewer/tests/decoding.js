// What the page decodes is what the replay holds, on every turn.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Replay } from "#viewer/replay/replay.js";
import { pathOf, record } from "./program.js";
import { ownersOf, stepsHome, unitsOf } from "./slow_voronoi.js";

async function replayOf(name) {
  const html = readFileSync(pathOf(`${name}.html`), "utf8");
  const data = JSON.parse(/id="data">(.*?)<\/script>/s.exec(html)[1]);
  const replay = new Replay(data.heading);
  replay.extend(data.chapters, data.ending);
  await replay.load(0, replay.last);
  return replay;
}

test("places are exact, or in a crowd cut to millionths", async () => {
  const { turns } = record(
    "crowd",
    "voronoi random random random fan --days 130 --spawn 1 --seed 1",
  );
  const replay = await replayOf("crowd");
  const seen = new Set();
  unitsOf(turns).forEach((units, turn) => {
    const pieces = replay.pieces(turn).all();
    const cut = (value, at) => (pieces[at].rounded ? Math.floor(value * 1e6) / 1e6 : value);
    assert.equal(
      `${pieces.map(({ seat, id, x, y, lost }) => [seat, id, x, y, lost])}`,
      `${units.map(({ seat, id, x, y, cause }, at) => [seat, id, cut(x, at), cut(y, at), !!cause])}`,
    );
    for (const { rounded } of pieces) seen.add(rounded);
    if (units.length <= 256) assert.ok(pieces.every(({ rounded }) => !rounded));
  });
  assert.equal(seen.size, 2);
});

test("each phase's territory and each way home are right", async () => {
  const size = 16;
  const game = `voronoi raider wall squads random --size ${size} --days 70 --spawn 3 --seed 1`;
  const days = unitsOf(record("small", game).turns);
  const replay = await replayOf("small");
  let cellsCutOff = 0;
  // Backwards, since chapters decode forwards.
  for (let turn = replay.last; turn > 0; turn--) {
    const { layers, homes } = replay.frame(turn);
    const [before, after] = [turn - 1, turn].map((at) => days[at].filter(({ cause }) => !cause));
    const spawned = turn % 3 === 1 ? homes.map((home, seat) => ({ ...home, seat })) : [];
    const moved = ownersOf(days[turn], size);
    assert.deepEqual([...layers.spawned], ownersOf([...before, ...spawned], size));
    assert.deepEqual([...layers.moved], moved);
    assert.deepEqual([...layers.owners], ownersOf(after, size));

    const steps = stepsHome(moved, size);
    layers.supply.forEach((code, at) => {
      if (!steps.has(at)) {
        cellsCutOff += moved[at] && 1;
        return assert.equal(code, moved[at] ? 10 : 0);
      }
      const next = at + ((code - 1) % 3) - 1 + size * (Math.floor((code - 1) / 3) - 1);
      assert.equal(moved[next], moved[at]);
      assert.equal(steps.get(next), Math.max(0, steps.get(at) - 1));
    });
  }
  assert.ok(cellsCutOff > 0);
});
