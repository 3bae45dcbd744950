// A team's main jobs in a real browser. test_browser.py gives the links of two teammates.

import assert from "node:assert/strict";
import { launchBrowser } from "../../viewer/tests/browser.js";

const [first, second, pictures] = process.argv.slice(2);
const browser = await launchBrowser();
const errors = [];

async function signIn(link, options) {
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /Content Security/.test(line.text()) && errors.push(line.text()));
  page.on("dialog", (dialog) => dialog.accept("helper.py"));
  await page.goto(link);
  await page.locator("#id_new_password1").focus();
  for (const key of ["Tab", "Enter"]) {
    await page.keyboard.insertText("correct horse battery");
    await page.keyboard.press(key);
  }
  await page.locator("#tabs button").first().waitFor();
  return page;
}

const editor = (page) => page.locator(".CodeMirror, #code").filter({ visible: true });
const code = (page) =>
  editor(page).evaluate((box) => (box.CodeMirror ? box.CodeMirror.getValue() : box.value));
const saved = (page) => page.getByText("Saved", { exact: true }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function typeAtTop(page, text) {
  await editor(page).click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText(text);
}

try {
  const ana = await signIn(first, { timezoneId: "Asia/Tokyo", locale: "en-GB" });
  const al = await signIn(second, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });

  console.log("The starter plays, by keyboard.");
  await ana.keyboard.press("Control+Enter");
  await ana.frameLocator("#game").locator("canvas").first().waitFor();
  assert.match(await ana.locator("#outcome").innerText(), /^draft \d+, random \d+/);
  await ana.screenshot({ path: `${pictures}/editor.png` });

  console.log("A draft outlasts a lost connection and a reload.");
  await ana.route("**/draft/", (route) => route.abort());
  await typeAtTop(ana, "# from Ana\n");
  await ana.getByText("Kept in this browser only").waitFor();
  await ana.reload();
  assert.match(await code(ana), /^# from Ana/);
  await ana.unroute("**/draft/");
  await saved(ana);

  console.log("Teammates' changes meet, and both are kept.");
  await al.route("**/draft/", (route) =>
    route.request().method() === "GET" ? route.abort() : route.continue(),
  );
  await typeAtTop(al, "# from Al\n");
  await al.getByText("Ana saved other changes").waitFor();
  await al.screenshot({ path: `${pictures}/phone.png` });
  await press(al, "Keep both");
  await saved(al);
  assert.match(await code(al), /^# from Ana/);
  await al.getByRole("button", { name: ".mine" }).click();
  assert.match(await code(al), /^# from Al/);

  console.log("A submission goes from checking to accepted.");
  await ana.reload();
  await press(ana, "Submit");
  await ana.getByText("Accepted: version 1").waitFor();
  assert.match(await ana.locator(".notice").innerText(), /1 Jan 2099, 09:00:00.*g1@1/);
  await ana.screenshot({ path: `${pictures}/submissions.png` });

  console.log("A traceback leads to its line.");
  await ana.getByRole("link", { name: "Editor" }).click();
  await typeAtTop(ana, "import helper\n");
  await press(ana, "New file");
  await ana.keyboard.insertText("\n1 / 0\n");
  await ana.locator("#tabs button").first().click();
  await press(ana, "Run");
  await ana.getByRole("link", { name: 'File "helper.py", line 2' }).click();
  await ana.keyboard.insertText("pass");
  assert.equal(await code(ana), "\npass\n");

  console.log("A challenge appears when it is over, and no page is wider than a phone.");
  for (const name of ["Editor", "Submissions", "Standings", "Marks", "Account", "Help", "Games"]) {
    await al.getByRole("link", { name, exact: true }).click();
    await al.waitForLoadState();
    assert.equal(await al.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
  await press(al, "Play an unranked game");
  await al.frameLocator("iframe").locator("canvas").first().waitFor();
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
