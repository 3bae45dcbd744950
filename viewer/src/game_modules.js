import * as games from "#viewer/games.js";

/** @type {Record<string, GameModule>} */
export const gameModules = games;

/**
 * A game that games.js does not list provides nothing, and gets a plain board.
 * @param {string | undefined} name
 * @returns {GameModule}
 */
export const gameModule = (name) => gameModules[name ?? ""] ?? {};
