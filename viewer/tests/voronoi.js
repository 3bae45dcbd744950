import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { browserName } from "./browser.js";
import {
  boardOf,
  button,
  check,
  clockShows,
  copiedBy,
  desktop,
  eventually,
  follow,
  isWiderThanWindow,
  newPage,
  numberOf,
  numbers,
  page,
  phone,
  press,
  shows,
  texts,
} from "./page.js";
import { addressOf, pathOf, record, viewLines } from "./program.js";
import { ownersOf, stepsHome, unitsOf } from "./slow_voronoi.js";

const size = 32;
const { turns, result, address } = record(
  "voronoi",
  `voronoi raider wall squads idle --size ${size} --days 120 --spawn 4 --seed 1`,
);
const days = unitsOf(turns);
const dayOf = (cause) => days.findIndex((units) => units.some((unit) => unit.cause === cause));
const cellsShown = async () =>
  (await texts(".scoreboard .detail")).map((text) => numberOf(/([\d,]+) cell/.exec(text)[1]));

async function visit(turn, more = "") {
  await follow(`${address}#turn=${turn}${more}`);
  await clockShows(`Day ${turn}`);
}

check(
  "it opens playing, and the buttons, keys, slider and charts move through the game",
  async () => {
    await page.goto(address);
    await shows(".clock strong", /Day [1-9]/);
    await button("First turn").click();
    await clockShows("Day 0");
    for (const [name, day] of [
      ["Next turn", 1],
      ["Last turn", 120],
      ["Previous turn", 119],
      ["First turn", 0],
    ]) {
      await button(name).click();
      await clockShows(`Day ${day}`);
    }
    const firstLoss = turns.findIndex(({ state }) => state.losses.length > 0);
    for (const [key, day] of [
      ["ArrowLeft", 0],
      ["Shift+ArrowRight", 10],
      ["ArrowLeft", 9],
      ["End", 120],
      ["Home", 0],
      ["]", firstLoss],
    ]) {
      await press(key);
      await clockShows(`Day ${day}`);
    }
    await page.getByRole("slider").fill("77");
    await clockShows("Day 77");
    const chart = await page.locator(".plot").first().boundingBox();
    await page.mouse.click(chart.x + chart.width - 2, chart.y + 20);
    await clockShows("Day 120");
  },
);

check("it plays, pauses, changes speed and stops at the end", async () => {
  await visit(0);
  await page.getByLabel("Speed").selectOption("2 / s");
  await button("Play").click();
  await shows(".clock strong", /Day [1-9]/);
  await press("Space");
  await button("Play").waitFor();
  assert.match((await texts(".clock strong"))[0], /^Day \d\d?$/);
  await press(...">>>>>>", "Space");
  assert.equal(await page.getByLabel("Speed").inputValue(), "500 / s");
  await clockShows("Day 120");
  await button("Play").waitFor();
  const places = result.players.map(({ rank }) => ["1st", "2nd", "3rd", "4th"][rank - 1]);
  assert.deepEqual(await texts(".scoreboard .badge"), places);
});

check("the scores and the charts show the engine's numbers", async () => {
  for (const turn of [1, 64, dayOf("cut_off"), 120]) {
    await visit(turn);
    const { scores, state, seats } = turns[turn];
    const armies = seats.map((_, seat) => days[turn].filter((it) => it.seat === seat && !it.cause));
    const chart = (title) => numbers(`[aria-label^="${title}"] output`);
    assert.deepEqual(await numbers(".score"), scores);
    assert.deepEqual(await chart("Total score"), scores);
    assert.deepEqual(await chart("Cells"), state.cells_end);
    assert.deepEqual(
      await chart("Units"),
      armies.map(({ length }) => length),
    );
    const thinking = seats.map((seat) => (seat ? Number(seat.think_ms.toPrecision(3)) : NaN));
    assert.deepEqual(await chart("Think"), thinking);
  }
});

check("the board has each phase's territory", async () => {
  const turn = dayOf("cut_off");
  const board = await boardOf(size);
  await visit(turn);
  await press("t");
  const moved = ownersOf(days[turn], size);
  const supplied = stepsHome(moved, size);
  const survivors = days[turn].filter(({ cause }) => !cause);
  for (const [phase, owners, cells] of [
    ["Move", moved, turns[turn].state.cells_moved],
    ["Losses", ownersOf(survivors, size), turns[turn].state.cells_end],
  ]) {
    await button(phase).click();
    assert.deepEqual(await cellsShown(), cells);
    const bare = [...supplied.keys()]
      .map((at) => [(at % size) + 0.5, Math.floor(at / size) + 0.5, at])
      .filter(([, , at]) => supplied.get(at) > 1)
      .filter(([x, y]) => days[turn].every((unit) => Math.hypot(unit.x - x, unit.y - y) > 1.5));
    assert.ok(bare.length > 500);
    assert.deepEqual(
      await board.colours(bare),
      bare.map(([, , at]) => `ground-${owners[at] - 1}`),
    );
  }
  await visit(1, "&phase=spawn");
  await eventually(cellsShown, [256, 256, 256, 256]);
});

check("a click on a unit gives its id, place and supply line, and a link keeps that", async () => {
  await visit(40);
  const unit = days[40].find(({ seat, cause }) => seat === 1 && !cause);
  await page.mouse.click(...(await boardOf(size)).at(unit.x, unit.y));
  const steps = stepsHome(ownersOf(days[40], size), size).get(
    Math.floor(unit.y) * size + Math.floor(unit.x),
  );
  await shows(".inspector header strong", `Unit ${unit.id}`);
  assert.deepEqual((await numbers(".inspector dd")).slice(0, 2), [unit.x, unit.y]);
  await shows(".inspector p", `Supplied: ${steps} steps from home.`);

  const link = await copiedBy(() => press("2", "l"));
  assert.equal(link, `${address}#turn=40&phase=move&unit=1.${unit.id}`);
  await page.reload();
  await clockShows("Day 40");
  await shows(".segments [aria-pressed=true]", "Move");
  await button(`Spawned on day ${4 * unit.id - 3}`).click();
  await clockShows(`Day ${4 * unit.id - 3}`);
});

check("a lost unit says why", async () => {
  for (const cause of ["cut_off", "disputed_cell"]) {
    const turn = dayOf(cause);
    const { seat, id } = days[turn].find((unit) => unit.cause === cause);
    await visit(turn, `&unit=${seat}.${id}`);
    const reason = {
      cut_off: "^Cut off: ",
      disputed_cell: "^Disputed cell: it shared it with unit",
    };
    await shows(".inspector p", new RegExp(reason[cause]));
    await button(`Lost on day ${turn}`).waitFor();
  }
});

check("a captured home is marked, and its captor named", async () => {
  const units = [
    [[1, 9, 2]],
    [
      [1, 0.5, 5],
      [2, 0.5, 20],
    ],
    [],
    [],
  ];
  const position = { format: "landgrab-position", version: 1, game: "voronoi", day: 1, units };
  writeFileSync(pathOf("siege.json"), JSON.stringify(position));
  await page.goto(
    record("siege", "voronoi idle idle idle idle --from siege.json --days 3").address,
  );
  await shows(".legend span", "home captured");
  await page.getByRole("button", { name: /day 2.*lost its home and 1 unit/ }).click();
  await page.getByRole("button", { name: /home lost/ }).click();
  await shows(".inspector p", /^Home lost: its home cell was held by idle \(seat 1\)/);
});

check("no key moment is listed twice", async () => {
  await visit(1);
  const [names, deeds] = [await texts(".moments .name"), await texts(".moments .what")];
  const moments = names.map((name, row) => `${name} ${deeds[row]}`);
  assert.ok(moments.length > 1);
  assert.deepEqual(moments, [...new Set(moments)]);
});

check("the board zooms about the mouse, and pans", async () => {
  await visit(10);
  const board = await boardOf(size);
  const cellAt = async (x, y) => {
    await page.mouse.move(...board.at(x, y));
    return (await texts(".readout"))[0];
  };
  assert.equal(await cellAt(8.5, 8.5), "8, 8");
  await page.mouse.wheel(0, -Math.round(400 * Math.log(2)));
  await eventually(() => cellAt(16.5, 8.5), "12, 8");
  await page.mouse.down();
  await cellAt(8.5, 8.5);
  await page.mouse.up();
  assert.equal(await cellAt(16.5, 8.5), "16, 8");
  await press("0");
  assert.equal(await cellAt(20.5, 3.5), "20, 3");
});

check("the keyboard alone finds a unit and the list of keys", async () => {
  await visit(20);
  await press("Escape", "n", "n");
  await shows(".inspector header strong", `Unit ${days[20][1].id}`);
  await page.getByLabel("Unit id").focus();
  await press("4", "Enter");
  await shows(".inspector header strong", "Unit 4");
  await press("Tab", "?");
  await shows("dialog", /Play or pause/);
  await press("Escape");
});

check("it is light or dark, as the system or the button says", async () => {
  const brightness = () =>
    page.evaluate(() => {
      const canvas = document.querySelector(".board canvas");
      const [ground] = canvas
        .getContext("2d")
        .getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data;
      return [ground, parseInt(getComputedStyle(document.body).backgroundColor.slice(4))].map(
        (red) => (red > 128 ? "light" : "dark"),
      );
    });
  await visit(0);
  await eventually(brightness, ["light", "light"]);
  // Firefox cannot be told the system's theme while it runs.
  if (browserName === "chromium") await page.emulateMedia({ colorScheme: "dark" });
  else await button("Light or dark").click();
  await eventually(brightness, ["dark", "dark"]);
  await button("Light or dark").click();
  await eventually(brightness, ["light", "light"]);
  if (browserName === "chromium") await page.emulateMedia({ colorScheme: "light" });
});

check("on a phone it fits, is sharp, and takes a tap", async () => {
  await page.setViewportSize(phone);
  assert.equal(await isWiderThanWindow(), false);
  await page.setViewportSize(desktop);

  const touchScreen = await newPage({
    viewport: phone,
    deviceScaleFactor: 3,
    hasTouch: true,
  });
  await touchScreen.goto(`${address}#turn=5`);
  // Playwright sends Firefox no touches.
  await touchScreen.getByLabel("Next turn")[browserName === "chromium" ? "tap" : "click"]();
  await touchScreen.getByText("Day 6", { exact: true }).waitFor();
  const canvas = touchScreen.locator(".board canvas");
  assert.equal(
    await canvas.evaluate((it) => it.width),
    Math.round(3 * (await canvas.boundingBox()).width),
  );
  await touchScreen.close();
});

check("a replay that is cut short, and a page that is, say so", async () => {
  await page.goto(viewLines("short", turns.slice(0, 8), "--turn", "3"));
  await clockShows("Day 3");
  await shows("[role=alert]", "This replay is cut short after turn 7.");

  const html = readFileSync(pathOf("short.html"), "utf8");
  writeFileSync(pathOf("torn.html"), html.replace(/("data":".{40})./, "$1!"));
  await page.goto(addressOf("torn.html"));
  await shows("[role=alert]", /^This page is damaged/);
});
