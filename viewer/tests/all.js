// One process and one browser for all, since starting those is most of the cost.

import "./film.js";
import "./voronoi.js";
import "./bttc.js";
import "./report.js";
import "./serve.js";
