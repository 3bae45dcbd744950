import { svg } from "#viewer/ui/dom.js";

const outlines = {
  first: "M6 5v14M18 6l-7 6 7 6",
  previous: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  up: "M6 15l6-7 6 7",
  down: "M6 9l6 7 6-7",
  play: "M8 5.5v13l11-6.5z",
  pause: "M7 6h3v12H7zM14 6h3v12h-3z",
  stay: "M9 9h6v6H9z",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  expand: "M14 5h5v5M19 5l-6 6M10 19H5v-5M5 19l6-6",
  close: "M7 7l10 10M17 7L7 17",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  copy: "M9 9h10v11H9zM5 15V4h10",
  theme: "M12 4a8 8 0 100 16 8 8 0 000-16zv16M12 8h4M12 12h6M12 16h4",
  keys: "M3 7h18v11H3zM7 11h.01M12 11h.01M17 11h.01M8 14.5h8",
};
const solid = ["play", "pause", "stay"];

/** @typedef {keyof typeof outlines} IconName */

/** @param {IconName} name */
export function icon(name) {
  const fill = solid.includes(name) ? "currentColor" : "none";
  const frame = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true", fill };
  return svg("svg", frame, svg("path", { d: outlines[name] }));
}

/** A circle, a square, a diamond and a triangle, of about radius 1: colour is never the only cue. */
export const seatShapes = [
  "M-1 0a1 1 0 102 0a1 1 0 10-2 0z",
  "M-.88-.88h1.76v1.76h-1.76z",
  "M0-1.25L1.25 0 0 1.25-1.25 0z",
  "M0-1.3L1.2 .8h-2.4z",
];

/**
 * @param {string} shape
 * @param {number | null} seat Whose colour it has.
 */
export function glyph(shape, seat) {
  const meaning =
    seat === null
      ? { class: "token", "aria-hidden": "true" }
      : { class: `token seat-${seat}`, role: "img", "aria-label": `seat ${seat}` };
  return svg("svg", { viewBox: "-1.4 -1.4 2.8 2.8", ...meaning }, svg("path", { d: shape }));
}

/** @param {number} seat */
export const token = (seat) => glyph(seatShapes[seat], seat);

export const logoRegions = [
  "M0 0h9L7 8 0 7z",
  "M0 7l7 1 2 8H0z",
  "M7 8l9 2v6H9z",
  "M9 0h7v10L7 8z",
];

export function logo() {
  return svg(
    "svg",
    { class: "logo", viewBox: "0 0 16 16", "aria-hidden": "true" },
    logoRegions.map((d, seat) => svg("path", { d, class: `seat-${seat}` })),
  );
}
