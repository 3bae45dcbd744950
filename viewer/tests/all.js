// One process and one browser for all, since starting those is most of the cost.

import { test } from "node:test";

const files = ["film", "voronoi", "bttc", "report", "serve"];
const loading = Promise.all(files.map((name) => import(`./${name}.js`)));

// The run would end, and close the browser, if the first file's tests beat the others' loading.
test("every file of tests loads", () => loading);
