// Calls to `landgrab serve`. src/serve/workbench.cpp is the other side.

/** @typedef {{file: string} | {game: number}} Reel Where a replay is. */

/**
 * @typedef {object} Listed A file of the served folder, or a game of the server's.
 * @property {boolean} live
 * @property {string} [game]
 * @property {string[]} [players]
 */

/**
 * @typedef {object} Library
 * @property {string} folder
 * @property {boolean} complete
 * @property {(Listed & {name: string, kind: string, modified: number})[]} files
 * @property {(Listed & {number: number, error: string})[]} games
 */

/**
 * @typedef {object} News
 * @property {Heading | null} heading
 * @property {boolean} live
 * @property {PackedChapter[]} chapters
 * @property {Result} [ending]
 * @property {string} [error]
 */

/**
 * @typedef {object} Answers
 * @property {Library} library
 * @property {{game: number}} start
 * @property {{}} order
 * @property {{}} stop
 * @property {{film: number, guest: number | null}} open
 * @property {News} film
 * @property {Position} position
 * @property {{text: string, chapter: PackedChapter}} study
 * @property {{live: boolean, report: TournamentReport, games: StoredGame[], more: boolean}} tournament
 * @property {Reel & {recorded: Result}} tournament-game
 */

/**
 * Throws the server's own words if it refuses.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, question, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  let response, answer;
  try {
    response = await fetch(`/api/${name}`, { ...request, body: JSON.stringify(question) });
    answer = await response.json();
  } catch (cause) {
    signal.throwIfAborted();
    throw new Error("The server does not answer. Is `landgrab serve` still running?", { cause });
  }
  signal.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * Does a job over and over, with pauses that leave the server most of its time.
 * @param {() => Promise<void>} job
 * @param {number} pause The least, in milliseconds.
 * @param {AbortSignal} signal
 */
export async function keepDoing(job, pause, signal) {
  while (!signal.aborted) {
    const started = performance.now();
    await job();
    const rest = Math.max(pause, 5 * (performance.now() - started));
    do await new Promise((resume) => setTimeout(resume, rest));
    while (document.hidden && !signal.aborted);
  }
}

/**
 * The replay that a link names.
 * @param {URLSearchParams} link
 * @returns {Reel}
 */
export function reelIn(link) {
  const file = link.get("file");
  return file === null ? { game: Number(link.get("game")) } : { file };
}
