// Loads every file of this folder into one process, since starting a browser is most of the cost.

import { readdirSync } from "node:fs";
import { test } from "node:test";

const files = readdirSync(import.meta.dirname).filter((name) => /(?<!^all)\.js$/.test(name));
const loading = Promise.all(files.map((name) => import(`./${name}`)));

// The run would end, and close the browser, if the first file's tests beat the others' loading.
test("every file of tests loads", () => loading);
