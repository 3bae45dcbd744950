import { runApp } from "#viewer/app/app.js";

/** @param {{games: ServedGame[]}} data */
export const show = ({ games }) => runApp(games);
