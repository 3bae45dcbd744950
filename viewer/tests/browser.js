// The browser that LANDGRAB_BROWSER names: chromium (the default) or firefox. It is the one on the
// PATH, unless LANDGRAB_CHROMIUM or LANDGRAB_FIREFOX gives another.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const browsers = {
  chromium: {
    type: chromium,
    programs: ["chromium", "chromium-browser", "google-chrome"],
    options: { args: ["--disable-gpu", "--disable-quic"] },
  },
  // This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright 1.65 and later send
  // it a command, emulation.setMediaFeaturesOverride, that Firefox ESR 153 lacks.
  firefox: {
    type: firefox,
    programs: ["firefox-esr", "firefox"],
    options: {
      channel: "moz-firefox",
      // The panel of downloads would take the focus from the page, which then gets no "change".
      firefoxUserPrefs: {
        "browser.download.alwaysOpenPanel": false,
        "browser.download.panel.shown": true,
      },
    },
  },
};

export const browserName = process.env.LANDGRAB_BROWSER ?? "chromium";

export function launchBrowser(downloadsPath) {
  if (!(browserName in browsers)) throw new Error("LANDGRAB_BROWSER must be chromium or firefox.");
  const { type, programs, options } = browsers[browserName];
  const variable = `LANDGRAB_${browserName.toUpperCase()}`;
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    programs.map((name) => join(folder, name)),
  );
  const executablePath = process.env[variable] ?? candidates.find(existsSync);
  if (!executablePath) throw new Error(`Install ${programs[0]}, or set ${variable}.`);
  return type.launch({ executablePath, downloadsPath, ...options });
}
