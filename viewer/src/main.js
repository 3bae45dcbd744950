// The entry point. The page's JSON data names a folder, whose main.js shows that data.

import { showFailure } from "#viewer/ui/shell.js";

/** @returns {{page: string}} */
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
  const { show } = await import(`#viewer/${data.page}/main.js`);
  await show(data);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showFailure(event.reason);
});
start().catch(showFailure);
