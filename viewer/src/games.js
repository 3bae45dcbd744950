// The only place that names the games: one line for each. game_types.d.ts says what each provides.

export { default as voronoi } from "#viewer/voronoi/game.js";
export { default as bttc } from "#viewer/bttc/game.js";
