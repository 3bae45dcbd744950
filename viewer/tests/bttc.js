import assert from "node:assert/strict";
import {
  boardOf,
  button,
  check,
  clockShows,
  follow,
  hostile,
  isInSight,
  numbers,
  page,
  phone,
  shows,
  texts,
} from "./page.js";
import { addressOf, patient, record, scriptedBot } from "./program.js";

const bot = scriptedBot(hostile);
const { turns, address } = record("bttc", `bttc ${patient} --seed 5`, bot, "nearest");
const cells = Array.from({ length: 700 }, (_, at) => [(at % 35) + 0.5, Math.floor(at / 35) + 0.5]);
const voice = () => page.getByRole("group", { name: "Output of seat 0" });

async function visit(turn, more = "") {
  await follow(`${address}#turn=${turn}${more}`);
  await clockShows(`Round ${turns[turn].state.round}`);
}

check("a bot's name, message and standard error stay text, and can be switched off", async () => {
  await visit(3);
  assert.deepEqual(await texts(".scoreboard .name"), [bot, "nearest"]);
  assert.equal(await voice().locator(".lines").innerText(), `${hostile}\n\n${hostile} in turn 3\n`);
  assert.equal(await page.locator("img").count(), 0);
  await voice().getByRole("button", { name: "Text" }).click();
  assert.equal(await voice().locator(".lines").innerText(), "");
  await voice().getByRole("button", { name: "Text" }).click();
});

check("a bot's drawings are on the board until they are switched off", async () => {
  await visit(3);
  const board = await boardOf(35, 20);
  assert.match((await board.colours([[0.5, 0.5]]))[0], /^rgb/);
  await voice().getByRole("button", { name: "Drawings" }).click();
  assert.deepEqual(await board.colours([[0.5, 0.5]]), ["unowned"]);
});

check("the board and the scores are the engine's", async () => {
  for (const turn of [10, 29]) {
    await visit(turn, "&trails=off&drawings0=off");
    const { board, positions } = turns[turn].state;
    const bare = cells.flatMap((cell, at) =>
      positions.some(([x, y]) => at === 35 * y + x) ? [] : [[...cell, board[at]]],
    );
    assert.deepEqual(await numbers(".score"), turns[turn].scores);
    assert.deepEqual(
      await (await boardOf(35, 20)).colours(bare),
      bare.map(([, , owner]) => (owner === "." ? "unowned" : `ground-${owner}`)),
    );
  }
});

check("it shows who reaches each free cell first", async () => {
  await visit(5);
  const { board, positions } = turns[5].state;
  const leads = cells.flatMap(([x, y], at) => {
    const [own, other] = positions.map(
      (pawn) => Math.abs(pawn[0] + 0.5 - x) + Math.abs(pawn[1] + 0.5 - y),
    );
    return board[at] === "." ? [{ cell: [x, y], lead: Math.sign(other - own) }] : [];
  });
  const count = (sign) => leads.filter(({ lead }) => lead === sign).length;
  await shows(".detail", new RegExp(`first to ${count(1)} cells.*first to ${count(-1)} cells`));
  await button("First to reach").click();
  const colours = await (await boardOf(35, 20)).colours(leads.map(({ cell }) => cell));
  assert.equal(
    new Set(colours.map((colour, at) => `${colour} ${leads[at].lead}`)).size,
    new Set(colours).size,
  );
  assert.ok(new Set(colours).size >= 2);
  await button("First to reach").click();
});

check("a fill, a BACK and a failure are marked", async () => {
  await shows(".moments .what", /^surrounded 9 cells\|went BACK 3\|.*failed/);
  await page.locator(".moments button").first().click();
  await clockShows("Round 15");
  const [x, y] = turns[0].state.positions[0];
  assert.match((await (await boardOf(35, 20)).colours([[x + 1.3, y + 1.3]]))[0], /^rgb/);

  await visit(30);
  await shows(".scoreboard .badge.alarm", "out: invalid");
  assert.match(await voice().innerText(), /invalid: .*nonsense/);
  await shows(".scoreboard .reason", /^Round \d+.*nonsense.*\|$/);
});

check("a rewind shows the abandoned timeline", async () => {
  const [x, y] = turns[18].state.positions[0];
  const acrossCell = [0.15, 0.2, 0.25, 0.3].map((part) => [x + part, y + 0.2]);
  await visit(18);
  await shows(".banner", /^Abandoned timeline: undone by python3.*'s BACK 3 in round 20$/);
  await visit(20);
  await shows(".banner", /^Hatched: undone by /);
  const board = await boardOf(35, 20);
  assert.notDeepEqual(await board.colours(acrossCell), Array(4).fill("unowned"));
  await visit(28);
  await shows(".banner", "");
  assert.deepEqual(await board.colours(acrossCell), Array(4).fill("unowned"));
});

check("the banner of a BACK is whole, on a desktop and on a phone", async () => {
  await visit(18);
  const banner = page.locator(".banner");
  const overflows = (it) =>
    it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 1;
  for (const size of [{ width: 900, height: 700 }, phone]) {
    await page.setViewportSize(size);
    assert.deepEqual([await banner.evaluate(overflows), await isInSight(banner)], [false, true]);
  }
});

check("key moments list the fills that stood, and none that a BACK undid", async () => {
  const start = "--seed 21 --start-cells 27:10/11:17/13:0";
  const game = record("undone", `bttc champion rectangle elbow ${start}`).turns;
  // The turns of the last timeline, and the turn on which each of its rounds was played.
  const stood = [];
  game.forEach(({ state }, turn) => {
    if (state.next_round > state.round) stood[state.round] = turn;
    else stood.length = state.next_round;
  });
  const fills = game.slice(1).flatMap(({ scores }, before) =>
    scores.flatMap((score, seat) => {
      const gain = score - game[before].scores[seat];
      return gain > 9 ? [{ turn: before + 1, seat, gain, stands: stood.includes(before + 1) }] : [];
    }),
  );
  assert.ok(fills.some(({ stands }) => !stands));
  await page.goto(`${addressOf("undone.html")}#turn=0`);
  await shows(".moments", /surrounded/);
  const listed = await page
    .locator(".moments button")
    .evaluateAll((rows) => rows.map((row) => row.dataset.key));
  const isListed = ({ turn, seat }) => listed.includes(`${turn} ${seat} fill`);
  assert.deepEqual(
    fills.filter((fill) => !fill.stands && isListed(fill)),
    [],
  );
  for (const seat of [0, 1, 2]) {
    const own = fills.filter((fill) => fill.stands && fill.seat === seat);
    const most = Math.max(...own.map(({ gain }) => gain));
    assert.equal(
      own.some((fill) => fill.gain === most && isListed(fill)),
      own.length > 0,
    );
  }
});
