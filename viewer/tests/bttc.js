import assert from "node:assert/strict";
import {
  boardOf,
  button,
  check,
  clockShows,
  follow,
  hostile,
  numbers,
  page,
  press,
  shows,
  texts,
} from "./page.js";
import { patient, record, scriptedBot } from "./program.js";

const bot = scriptedBot(hostile);
const { turns, address } = record("bttc", `bttc ${patient} --seed 5`, bot, "nearest");
const cells = Array.from({ length: 700 }, (_, at) => [(at % 35) + 0.5, Math.floor(at / 35) + 0.5]);
const voice = () => page.getByRole("group", { name: "Output of seat 0" });

async function visit(turn) {
  await follow(`${address}#turn=${turn}`);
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
  await press("t");
  for (const turn of [10, 29]) {
    await visit(turn);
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
  await shows(".scoreboard .badge.alarm", "out");
  assert.match(await voice().innerText(), /invalid: .*nonsense/);
});

check("a rewind shows the abandoned timeline", async () => {
  const [x, y] = turns[18].state.positions[0];
  const acrossCell = [0.15, 0.2, 0.25, 0.3].map((part) => [x + part, y + 0.2]);
  await visit(18);
  await shows(".banner", `Abandoned timeline: undone by ${bot}'s BACK 3 in round 20`);
  await visit(20);
  await shows(".banner", /^Hatched: undone by /);
  const board = await boardOf(35, 20);
  assert.notDeepEqual(await board.colours(acrossCell), Array(4).fill("unowned"));
  await visit(28);
  await shows(".banner", "");
  assert.deepEqual(await board.colours(acrossCell), Array(4).fill("unowned"));
});
