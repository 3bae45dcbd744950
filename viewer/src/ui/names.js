// Bots' names are often command lines that differ in one word, so cutting off the end would make
// them look alike. These shorten the parts that a name shares with the others instead.

import { el } from "#viewer/ui/dom.js";

/** Names up to this many characters fit everywhere. */
const alwaysFits = 16;
/** How many characters of a word are kept on each side of a difference. */
const context = 6;
const wordCharacter = /[\p{L}\p{N}]/u;

/**
 * The name in parts. Those that are `kept` hold its first difference from each other name.
 * @param {string} name
 * @param {string[]} names
 */
function partsOf(name, names) {
  const letters = [...name];
  const differences = new Set();
  for (const other of names) {
    if (other === name) continue;
    let [at, offset] = [0, 0];
    while (at < letters.length - 1 && other.startsWith(letters[at], offset)) {
      offset += letters[at++].length;
    }
    differences.add(at);
  }
  const kept = letters.map(() => false);
  // The latest differences are those from the names that are most alike.
  for (const at of [...differences].sort((one, other) => other - one).slice(0, 3)) {
    kept[at] = true;
    for (const step of [-1, 1]) {
      for (let next = at + step; Math.abs(next - at) <= context; next += step) {
        if (!wordCharacter.test(letters[next] ?? "")) break;
        kept[next] = true;
      }
    }
  }
  /** @type {{letters: string[], kept: boolean}[]} */
  const parts = [];
  letters.forEach((letter, at) => {
    if (kept[at] !== kept[at - 1]) parts.push({ letters: [], kept: kept[at] });
    parts[parts.length - 1].letters.push(letter);
  });
  return parts;
}

/**
 * An element that shrinks to the room it has, and still tells `name` from the rest of `names`.
 * @param {string} name
 * @param {string[]} names
 */
export function botName(name, names) {
  if (name.length <= alwaysFits) return el("span", { class: "name", title: name }, name);
  const parts = partsOf(name, names);
  const last = parts.findLast(({ kept }) => kept);
  const spans = parts.map((part) => {
    const kind =
      part === last ? "kept decisive" : part.kept || part.letters.length < 3 ? "kept" : "shared";
    return el("span", { class: kind }, part.letters.join(""));
  });
  return el("span", { class: "name", title: name }, el("span", { class: "parts" }, spans));
}

/**
 * The same as text of about `limit` characters. A shared part loses its middle.
 * @param {string} name
 * @param {string[]} names
 */
export function shortName(name, names, limit = 32) {
  const parts = partsOf(name, names);
  /** @param {number} most Characters of each shared part. */
  const shortened = (most) =>
    parts.flatMap(({ letters, kept }) =>
      kept || letters.length <= most + 1
        ? letters
        : [
            ...letters.slice(0, most >> 1),
            "…",
            ...letters.slice(letters.length - ((most + 1) >> 1)),
          ],
    );
  let most = limit;
  while (most > 0 && shortened(most).length > limit) most--;
  return shortened(most).join("");
}
