import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import {
  boardOf,
  button,
  check,
  clockShows,
  desktop,
  download,
  eventually,
  follow,
  hostile,
  isWiderThanWindow,
  link,
  numbers,
  page,
  press,
  region,
  shows,
  texts,
  type,
} from "./page.js";
import { json, landgrab, pathOf, patient, serve, start, turnsOf } from "./program.js";
import { ownersOf, unitsOf } from "./slow_voronoi.js";

mkdirSync(pathOf("served"));
const address = await serve("served");
const scoresOf = ({ players }) => players.map(({ score }) => score);

async function choose(form, bots, first = 0) {
  for (const [at, bot] of bots.entries())
    await form.getByLabel(`Bot of seat ${first + at}`).selectOption(bot);
}

async function toEnd(day) {
  await shows(".clock span", `of ${day}`);
  await eventually(() => texts(".bar .live"), []);
  await button("Last turn").click();
  await clockShows(`Day ${day}`);
}

check("a game started from the form is the game that `play` plays", async () => {
  await page.goto(address);
  const form = region("Watch a game");
  await choose(form, ["fan", "wall", "random", "idle"]);
  await type(form.getByLabel("days"), "0");
  await button("Start").click();
  await shows(".starter [role=alert]", /days/);
  await type(form.getByLabel("days"), "40");
  await type(form.getByLabel("Parameters of seat 0"), "reach=0.3");
  await type(form.getByLabel("seed", { exact: true }), "9007199254740993");
  await button("Start").click();
  await toEnd(40);
  const played = json(
    "play voronoi fan:reach=0.3 wall random idle --days 40 --seed 9007199254740993",
  );
  assert.deepEqual(await numbers(".score"), scoresOf(played));
  assert.deepEqual(
    turnsOf(await download(button("Save"), pathOf("saved.gz"))).at(-1).scores,
    scoresOf(played),
  );
});

check("a game that another landgrab is playing is watched live", async () => {
  // The bot answers one round for each character of the file.
  const gate = `python3 -Sc 'import sys, time
input()
for turn in range(1, 400):
    [input() for _ in range(23)]
    while len(open("gate").read()) < turn: time.sleep(0.02)
    print("0 0", flush=True)'`;
  writeFileSync(pathOf("gate"), "..");
  start(`play bttc ${patient} --replay served/live.gz`, gate, "nearest");
  await link("first page").click();
  await link(/live\.gz live/).click();
  await clockShows("Round 2");
  writeFileSync(pathOf("gate"), ".....");
  await clockShows("Round 5");
  await shows(".bar .live", "live");
  writeFileSync(pathOf("gate"), ".".repeat(400));
  await shows(".bar .live", "");
});

check("the library lists files as text, and says what is wrong with one", async () => {
  const header = { format: "landgrab-replay", version: 99, game: "bttc", players: [hostile] };
  writeFileSync(pathOf("served/<b>newer.jsonl"), `${JSON.stringify(header)}\n`);
  await link("first page").click();
  await type(page.getByLabel("Search"), "newer");
  await shows(".library .name", `<b>newer.jsonl|${hostile}`);
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await isWiderThanWindow(), false);
  await page.setViewportSize(desktop);
  await link("newer.jsonl").click();
  await shows("[role=alert]", /version 99.*upgrade/);
});

check("a person plays Back to the Code with the keys, a click and a BACK", async () => {
  await link("first page").click();
  const form = region("Play Back to the Code");
  await choose(form, ["idle"], 1);
  await type(form.getByLabel("seed", { exact: true }), "5");
  await button("Play").click();
  await clockShows("Round 0");
  const ring = ["Right", "Right", "Down", "Down", "Left", "Left", "Up"];
  for (const [round, way] of ring.entries()) {
    await press(`Arrow${way}`);
    await clockShows(`Round ${round + 1}`);
  }
  assert.deepEqual(await numbers(".score"), [9, 1]);
  await type(page.getByLabel("Rounds to go back"), "2");
  await button("BACK").click();
  await shows(".score", "6|1");

  landgrab("play bttc idle idle --seed 5 --replay start.gz");
  const [x, y] = turnsOf(pathOf("start.gz"))[0].state.positions[0];
  await page.mouse.click(...(await boardOf(35, 20)).at(34.5, y + 2.5));
  const arrival = 8 + 34 - (x + 1);
  await shows(".clock span", `turn ${arrival} of ${arrival}`);
  // Into the wall, which must not put the player out.
  await press("ArrowRight");
  await shows(".clock span", `turn ${arrival + 1} of ${arrival + 1}`);
  await shows(".scoreboard .badge", "|");
  await button("Stop").click();
  await shows('[aria-label="Your move"] p', "The game was stopped.");
});

check("the what-if board adds, drags and deletes, and shows who is cut off", async () => {
  const size = 20;
  await link("first page").click();
  await link("Open an empty board").click();
  await shows("h1", "What if?");
  await type(page.getByLabel("size"), `${size}`);
  await page.getByLabel("size").blur();
  const board = await boardOf(size);
  await eventually(
    async () => (await page.mouse.move(...board.at(19.5, 19.5)), texts(".readout")),
    ["19, 19"],
  );
  const units = [
    { seat: 0, x: 2.5, y: 2.5 },
    { seat: 0, x: 15.5, y: 14.5 },
    { seat: 1, x: 2.5, y: 17.5 },
    { seat: 1, x: 9.5, y: 9.5 },
  ];
  const showsTerritory = () => {
    const owners = ownersOf(units, size);
    return eventually(
      () => numbers(".score"),
      [1, 2, 3, 4].map((owner) => owners.filter((it) => it === owner).length),
    );
  };
  for (const { seat, x, y } of units) {
    await press(`${seat + 1}`);
    await page.mouse.click(...board.at(x, y));
  }
  await showsTerritory();
  await shows(".losses button", "2cut off");

  await page.mouse.move(...board.at(15.5, 14.5));
  await page.mouse.down();
  await page.mouse.move(...board.at(12.5, 2.5), { steps: 3 });
  await page.mouse.up();
  Object.assign(units[1], { x: 12.5, y: 2.5 });
  await showsTerritory();
  await shows(".losses button", "");
  await button("Undo").click();
  await shows(".losses button", "2cut off");
  await page.mouse.click(...board.at(15.5, 14.5), { button: "right" });
  units.splice(1, 1);
  await showsTerritory();

  await press(
    "Escape",
    "3",
    "Shift+ArrowRight",
    "Shift+ArrowDown",
    "Enter",
    "Enter",
    "ArrowRight",
    "Enter",
  );
  units.push({ seat: 2, x: 16.5, y: 15.5 });
  await showsTerritory();
  await press("n", "Delete");
  units.shift();
  await showsTerritory();
});

check("a replay's day is saved as a position, and bots play on as `play --from` does", async () => {
  landgrab(
    "play voronoi raider wall fan random --days 30 --size 24 --seed 2 --replay served/past.gz",
  );
  await follow(`${address}#page=replay&file=past.gz&turn=20`);
  await clockShows("Day 20");
  await button("What if…").click();
  const turns = turnsOf(pathOf("served/past.gz"));
  await shows("h1", "What if?");
  assert.deepEqual(await numbers(".score"), turns[20].state.cells_end);
  await press("n", "Delete");
  const saved = JSON.parse(
    await readFile(await download(button("Save position"), pathOf("served/day.json"))),
  );
  const left = unitsOf(turns)[20]
    .filter(({ cause }) => !cause)
    .slice(1);
  assert.deepEqual(
    saved.units.flat(),
    left.map(({ id, x, y }) => [id, x, y]),
  );

  await choose(region("Let bots play on"), ["fan", "fan", "wall", "random"]);
  await type(page.getByLabel("seed", { exact: true }), "5");
  await button("Play on").click();
  await shows(".heading p", /^from day 20 · /);
  const played = json("play voronoi fan fan wall random --from served/day.json --seed 5");
  await eventually(async () => (await press("End"), numbers(".score")), scoresOf(played));

  const armies = saved.units.map(({ length }, seat) => `seat ${seat} · ${length} units`).join("|");
  await page.goBack();
  await shows(".detail", armies);
  await link("first page").click();
  await link("day.json").click();
  await shows(".detail", armies);
});

check("a tournament's standings grow as it runs, and lead to each game", async () => {
  const slow = `python3 -Sc 'import time; time.sleep(0.3)'`;
  const run = start(
    `tournament bttc ${patient} --games 9999 --jobs 1 --out served/t.db nearest random`,
    slow,
  );
  await link("first page").click();
  await link(/t\.db live/).click();
  await shows(".heading p", /\d+ games?/);
  const [before] = await texts(".heading p");
  await eventually(async () => (await texts(".heading p"))[0] !== before, true);
  const game = region("Games").getByRole("listitem").filter({ hasNotText: "python3" }).first();
  await game.waitFor();
  await page.getByLabel("Bot whose games").selectOption(slow);
  await eventually(
    async () =>
      (await texts('[aria-label="Games"] .line-up'))
        .map((it) => it.includes("python3"))
        .slice(0, 2),
    [true, true],
  );
  run.kill();
  await eventually(() => page.locator(".bar .live").isVisible(), false);
  await region("Games").getByRole("link").first().click();
  await eventually(async () => (await press("End"), texts(".badge.alarm + .score")), ["1"]);

  await page.goBack();
  await page.getByLabel("Bot whose games").selectOption({ index: 0 });
  await game.waitFor();
  const scores = (await game.locator(".line-up strong").allTextContents()).map(Number);
  await game.getByRole("link").click();
  await eventually(async () => (await press("End"), numbers(".score")), scores);
});
