// The Chromium on the PATH, or the one that LANDGRAB_CHROMIUM names.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launchBrowser() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.LANDGRAB_CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Install chromium, or set LANDGRAB_CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
