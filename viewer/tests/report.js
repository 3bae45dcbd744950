import assert from "node:assert/strict";
import {
  button,
  check,
  desktop,
  hostile,
  isWiderThanWindow,
  numberOf,
  numbers,
  page,
  shows,
  texts,
} from "./page.js";
import { addressOf, json, landgrab, patient, scriptedBot } from "./program.js";

landgrab(
  "tournament voronoi fan wall random idle --games 64 --days 10,30 --spawn 2,5 --size 16 --seed 1 --jobs 1 --out grid.db",
);
landgrab("report grid.db -o grid.html");
const report = json("report grid.db");
const [header, ...lines] = landgrab("report grid.db --csv --table games").trim().split(/\r?\n/);
const seats = lines.map((line) =>
  Object.fromEntries(line.split(",").map((value, at) => [header.split(",")[at], value])),
);
const seatsOf = (number) => seats.filter((seat) => seat.number === number);
const shareOf = (seat) => seat.score / seatsOf(seat.number).reduce((sum, it) => sum + +it.score, 0);

check("the standings have the report's figures, and bars as long as their intervals", async () => {
  await page.goto(addressOf("grid.html"));
  await shows(".standings tbody th", report.standings.map(({ bot }) => bot).join("|"));
  (await numbers(".standings strong")).forEach((mean, at) => {
    assert.ok(Math.abs(mean - report.standings[at].mean_score) <= 0.5);
  });
  const widths = await page
    .locator(".error-bar i")
    .evaluateAll((bars) => bars.map((bar) => parseFloat(bar.style.width)));
  const scales = report.standings
    .map(({ ci95 }, at) => (ci95[1] - ci95[0]) / widths[at])
    .filter(Boolean);
  assert.ok(scales.length > 1 && Math.max(...scales) / Math.min(...scales) < 1.001);
  await button("Mean place").click();
  assert.deepEqual(
    await texts(".standings strong"),
    report.standings.map((row) => row.mean_place.toFixed(2)),
  );
});

check("the matrix and the heat maps agree with the games", async () => {
  assert.deepEqual(
    await texts('table[aria-label="Head to head"] small'),
    report.head_to_head.map(({ wins, draws, losses }) => `${wins}–${draws}–${losses}`),
  );
  const expected = [
    ["10", "2"],
    ["10", "5"],
    ["30", "2"],
    ["30", "5"],
  ].map(([days, spawn]) => {
    const shares = seats
      .filter((it) => it.bot === "random" && it.days === days && it.spawn === spawn)
      .map(shareOf);
    return `${((100 * shares.reduce((sum, share) => sum + share)) / shares.length).toFixed(1)}%`;
  });
  assert.deepEqual(await texts('[aria-label="Heat map of random"] strong'), expected);
});

check("the worst loss is the worst, and its command plays it again", async () => {
  await page.getByLabel("Bot whose losses").selectOption("random");
  const deficit = (seat) => Math.max(...seatsOf(seat.number).map(shareOf)) - shareOf(seat);
  const worst = Math.max(...seats.filter(({ bot }) => bot === "random").map(deficit));
  await shows(".games li:first-child .hint", new RegExp(`^behind by ${(100 * worst).toFixed(1)}%`));
  const [command] = await texts(".games code");
  assert.deepEqual(
    json(command.replace(/^landgrab /, "")).players.map(({ score }) => score),
    (await texts(".games li:first-child .line-up strong")).map(numberOf),
  );
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await isWiderThanWindow(), false);
  await page.setViewportSize(desktop);
});

check("a report shows failures, and a bot's name as text", async () => {
  const bot = scriptedBot(hostile);
  landgrab(`tournament bttc ${patient} --games 2 --seed 1 --jobs 1 --out odd.db`, bot, "nearest");
  landgrab("report odd.db -o odd.html");
  await page.goto(addressOf("odd.html"));
  await shows(".standings tbody th", `nearest|${bot}`);
  await shows('[aria-label="Failures"] > p', /^2 seats failed/);
  assert.equal(await page.locator("img").count(), 0);
});
