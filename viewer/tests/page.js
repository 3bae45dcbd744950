// The page that the tests share, and ways to read it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser } from "./browser.js";

export const hostile = `</script><img src=x onerror=alert(1)><!--`;
export const desktop = { width: 1280, height: 800 };

const browser = await launchBrowser();
after(() => browser.close());
const context = await browser.newContext({
  viewport: desktop,
  permissions: ["clipboard-read", "clipboard-write"],
});
context.setDefaultTimeout(30_000);
export const page = await context.newPage();
export const newPage = (options) => browser.newPage(options);

let complaints = [];
page.on("pageerror", (error) => complaints.push(error.stack));
page.on("dialog", (dialog) => (complaints.push(dialog.message()), dialog.dismiss()));
page.on("console", (message) => {
  // The browser logs each refusal of the server's, which the page then shows.
  const isRefusal = message.text().includes("status of 400");
  if (message.type() === "error" && !isRefusal) complaints.push(message.text());
});
page.on("request", (request) => {
  if (!/^(file|data|blob):|^http:\/\/127\.0\.0\.1:/.test(request.url()))
    complaints.push(request.url());
});

/** A test that also fails on a console error, a dialog, or a request to the network. */
export function check(name, body) {
  test(name, async () => {
    complaints = [];
    await body();
    assert.deepEqual(complaints, []);
  });
}

/** Waits for `read` to give `expected`, which may be a pattern. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + 30_000; ; await new Promise((go) => setTimeout(go, 25))) {
    const actual = await read();
    try {
      return expected instanceof RegExp
        ? assert.match(actual, expected)
        : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Within a document it follows the link from inside, as the page's own changes of address do. */
export async function follow(address) {
  if (page.url().split("#")[0] !== address.split("#")[0]) return page.goto(address);
  await page.evaluate((href) => {
    history.replaceState(null, "", "#");
    location.href = href;
  }, address);
}

export const texts = (selector) =>
  page.evaluate((all) => [...document.querySelectorAll(all)].map((it) => it.textContent), selector);

export const numberOf = (text) => Number(text.replaceAll(",", ""));
export const numbers = async (selector) => (await texts(selector)).map(numberOf);

export const shows = (selector, expected) =>
  eventually(async () => (await texts(selector)).join("|"), expected);

export const clockShows = (text) => shows(".clock strong", text);
export const button = (name) => page.getByRole("button", { name, exact: true });

export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const isWiderThanWindow = () =>
  page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

/** A board of that many cells that is not zoomed: where its places are, and what it has painted. */
export async function boardOf(width, height = width) {
  const box = await page.locator(".board canvas").boundingBox();
  const margins = 28;
  const scale = Math.min((box.width - margins) / width, (box.height - margins) / height);
  const within = (x, y) => [
    box.width / 2 + (x - width / 2) * scale,
    box.height / 2 + (y - height / 2) * scale,
  ];
  return {
    at: (x, y) => [box.x + within(x, y)[0], box.y + within(x, y)[1]],
    /** The name of the style sheet's colour at each place, or else the colour itself. */
    colours: (places) =>
      page.evaluate(
        (pixels) => {
          const canvas = document.querySelector(".board canvas");
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const names = {};
          for (const name of ["unowned", "ground-0", "ground-1", "ground-2", "ground-3"]) {
            canvas.style.color = `var(--${name})`;
            names[getComputedStyle(canvas).color] = name;
          }
          return pixels.map(([x, y]) => {
            const at = 4 * (Math.floor(y) * canvas.width + Math.floor(x));
            const colour = `rgb(${data.subarray(at, at + 3).join(", ")})`;
            return names[colour] ?? colour;
          });
        },
        places.map(([x, y]) => within(x, y)),
      ),
  };
}
