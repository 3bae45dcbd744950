// The parts of the replay page that every game has.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import {
  boardOf,
  button,
  check,
  clockShows,
  copiedBy,
  eventually,
  follow,
  isInSight,
  page,
  phone,
  press,
  shows,
  texts,
} from "./page.js";
import { addressOf, pathOf, record, viewLines } from "./program.js";

const commandOf = (team) =>
  `python3 /home/staff/autumn/submissions/${team}/src/player_main.py --fast`;
const names = [commandOf("team11"), commandOf("team17"), "mybot", "nearest"];
const traceback = Array.from({ length: 80 }, (_, line) => `  File "bot.py", line ${line}\n`).join(
  "",
);
const label = (x, y, colour, text = "MMMM") => ({ shape: "label", at: [x, y], colour, text });

// A short game, edited to look as if outside bots had played it.
const lines = record("plain", "bttc idle idle idle nearest --seed 1").turns.slice(0, 12);
lines[0].players = names;
lines[2].seats[0].stderr = traceback;
lines[3].seats[0].drawings = [label(10, 3, "#ffffff"), label(20, 3, "#000000")];
lines[4].seats[0].drawings = [label(0, 3, "#ff00ff", "a long label at the edge")];
lines[5].seats[0].drawings = [label(17, 3, "#ff00ff", "a long label at the edge")];
Object.assign(lines[9].seats[1], { status: "timeout", detail: "did not answer in time" });
const address = viewLines("edited", lines);

const output = (seat) => page.getByRole("group", { name: `Output of seat ${seat}` });
const pressed = (control) => control.getAttribute("aria-pressed");

async function visit(turn, more = "") {
  await follow(`${address}#turn=${turn}${more}`);
  await clockShows(`Round ${turn}`);
}

/** The board's pixels, as [x, red, green, blue], in a box between two places on the screen. */
const pixelsBetween = (from, to) =>
  page.locator(".board canvas").evaluate(
    (canvas, [[left, top], [right, bottom]]) => {
      const box = canvas.getBoundingClientRect();
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(left - box.x, top - box.y, right - left, bottom - top);
      return Array.from({ length: data.length / 4 }, (_, at) => [
        at % width,
        ...data.subarray(4 * at, 4 * at + 3),
      ]);
    },
    [from, to],
  );

check("long names keep the part that tells them apart", async () => {
  await visit(1);
  await page.setViewportSize(phone);
  for (const place of [page.locator(".scoreboard"), output(0).or(output(1))]) {
    for (const team of ["team11", "team17"]) {
      const part = place.getByText(team, { exact: true });
      await part.scrollIntoViewIfNeeded();
      assert.ok(await isInSight(part));
    }
  }
});

check("a bot that is out has the reason beside its badge, with a link to the turn", async () => {
  await visit(8);
  await shows(".scoreboard .badge", "|||");
  await visit(11);
  await shows(".scoreboard .badge", "|out: timeout||");
  await shows(".scoreboard .reason", "|Round 9did not answer in time||");
  await button("Round 9").click();
  await clockShows("Round 9");
});

check("a traceback has room, scrolls by the keys, and opens in a large window", async () => {
  await visit(2);
  const box = output(0).locator("pre").last();
  assert.ok((await box.boundingBox()).height > 300);
  await box.focus();
  await press("End");
  await eventually(() => box.evaluate((it) => it.scrollTop > 500), true);
  await clockShows("Round 2");
  await button("Read in a large window").click();
  await shows("dialog pre", `|${traceback}`);
  await press("Escape");
});

check("after the speed menu is used, the arrows still step", async () => {
  await visit(5);
  await page.getByLabel("Speed").focus();
  await page.getByLabel("Speed").selectOption("5 / s");
  await press("ArrowRight");
  await clockShows("Round 6");
  assert.equal(await page.getByLabel("Speed").inputValue(), "5 / s");
  await page.getByLabel("Speed").blur();
});

check("white and black labels show on both themes", async () => {
  await visit(3);
  const board = await boardOf(35, 20);
  for (let theme = 0; theme < 2; theme++) {
    for (const x of [10.5, 20.5]) {
      const reds = (await pixelsBetween(board.at(x - 1, 3), board.at(x + 1, 4))).map(
        ([, red]) => red,
      );
      assert.ok(Math.max(...reds) - Math.min(...reds) > 150);
    }
    await button("Light or dark").click();
  }
  await page.evaluate(() => localStorage.clear());
});

check("a label at the edge of the board is whole", async () => {
  const board = await boardOf(35, 20);
  const { x, width } = await page.locator(".board canvas").boundingBox();
  const widthOfLabel = async (turn) => {
    await visit(turn);
    const pixels = await pixelsBetween([x, board.at(0, 3)[1]], [x + width, board.at(0, 4)[1]]);
    const xs = pixels.filter(([, r, g, b]) => r > 220 && g < 140 && b > 220).map(([at]) => at);
    return Math.max(...xs) - Math.min(...xs);
  };
  const [atEdge, inMiddle] = [await widthOfLabel(4), await widthOfLabel(5)];
  assert.ok(inMiddle > 100 && Math.abs(atEdge - inMiddle) <= 3);
});

check("an outside bot's drawings start switched on, even if its name is one word", async () => {
  await visit(1);
  const drawings = (seat) => pressed(output(seat).getByRole("button", { name: "Drawings" }));
  assert.deepEqual([await drawings(2), await drawings(3)], ["true", "false"]);
});

check("a copied link keeps the zoom and the switches", async () => {
  await visit(4);
  const board = await boardOf(35, 20);
  const cellAt = async (x, y) => (await page.mouse.move(...board.at(x, y)), texts(".readout"));
  await output(1).getByRole("button", { name: "Text" }).click();
  const address = await copiedBy(() => press("+", "+", "d", "t", "r", "l"));
  const cell = await cellAt(3.5, 3.5);
  assert.notDeepEqual(cell, ["3, 3"]);
  await page.goto("about:blank");
  await page.goto(address);
  await clockShows("Round 4");
  await cellAt(5, 5);
  await eventually(() => cellAt(3.5, 3.5), cell);
  const switches = [
    button("Trails"),
    button("First to reach"),
    output(1).getByRole("button", { name: "Text" }),
  ];
  assert.deepEqual(await Promise.all(switches.map(pressed)), ["false", "true", "false"]);
});

check("a page without a seat's private data says so", async () => {
  await page.goto(`${viewLines("public", lines, "--private", "1")}#turn=2`);
  await shows(".scoreboard .name", `player_main.py|${names[1]}|mybot|nearest`);
  await shows(".bot-output .hint", "not published|not published|not published");
});

check("a game that has no folder in the viewer gets a plain board", async () => {
  const html = readFileSync(pathOf("plain.html"), "utf8");
  writeFileSync(pathOf("toy.html"), html.replace('"game":"bttc"', '"game":"toy"'));
  await page.goto(`${addressOf("toy.html")}#turn=11`);
  await clockShows("Round 11");
  await shows(
    ".scoreboard .detail",
    lines[11].scores
      .map((cells, seat) => `seat ${seat} · ${cells} cell${cells > 1 ? "s" : ""}`)
      .join("|"),
  );
  const [x, y] = lines[3].state.positions[3];
  assert.deepEqual(await (await boardOf(35, 20)).colours([[x + 0.5, y + 0.5]]), ["ground-3"]);
});
