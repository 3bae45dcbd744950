// The entry point. The program puts the page's data beside it, as JSON.

import { runApp } from "#viewer/app/app.js";
import { Film } from "#viewer/replay/film.js";
import { ReplayPage } from "#viewer/replay/page.js";
import { ReportPage } from "#viewer/report/page.js";
import { readLink } from "#viewer/ui/link.js";
import { showFailure } from "#viewer/ui/shell.js";

/** @returns {PageData} */
function readData() {
  const element = document.getElementById("data");
  try {
    return JSON.parse(element?.textContent ?? "");
  } catch {
    throw new Error("This page is damaged or incomplete. Make it again with landgrab.");
  } finally {
    element?.remove();
  }
}

async function start() {
  const data = readData();
  const forever = new AbortController().signal;
  if (data.page === "app") {
    runApp(data.games);
  } else if (data.page === "report") {
    new ReportPage().show(data.report);
  } else {
    const film = new Film(data.heading);
    film.extend(data.chapters, data.ending);
    const page = await ReplayPage.open(film, { signal: forever, turn: data.turn });
    addEventListener("hashchange", () => page.follow(readLink()));
  }
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showFailure(event.reason);
});
start();
