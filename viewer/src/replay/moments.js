import { markKinds, thinned, wordsOf } from "#viewer/replay/marks.js";
import { button, card } from "#viewer/ui/controls.js";
import { el, refill } from "#viewer/ui/dom.js";
import { glyph } from "#viewer/ui/icons.js";

const mostMoments = 8;

/**
 * A fill that a BACK undid is often made again, and a seat may lose one unit a day for weeks.
 * @param {Mark[]} marks Among equals, the earliest first.
 */
function withoutRepeats(marks) {
  const seen = new Set();
  return marks.filter((mark) => {
    const words = `${mark.seat} ${wordsOf(mark)}`;
    return !seen.has(words) && seen.add(words);
  });
}

/**
 * The weightiest marks of a game, as a list that leads to them.
 * @param {import("#viewer/replay/playhead.js").Playhead} playhead
 */
export function momentsCard(playhead) {
  const { film, signal } = playhead;
  const list = el("div", { class: "moments" });
  const element = card("Key moments", list);
  /** @param {Mark} mark */
  const row = (mark) => {
    const label = [
      el("span", { class: "when" }, `${film.heading.turn} ${film.numbers[mark.turn]}`),
      glyph(markKinds[mark.kind].shape, mark.seat),
      el("span", { class: "name" }, film.heading.players[mark.seat]),
      el("span", { class: "what" }, wordsOf(mark)),
    ];
    const key = `${mark.turn} ${mark.seat}`;
    return button(label, () => playhead.jump(mark.turn), { class: "plain", "data-key": key });
  };
  let marksSeen = -1;
  const update = () => {
    if (marksSeen === film.marks.length) return;
    marksSeen = film.marks.length;
    const marks = withoutRepeats(thinned(film.marks, 1)).slice(-mostMoments);
    refill(list, marks.sort((one, other) => one.turn - other.turn).map(row));
    element.hidden = marks.length === 0;
  };
  update();
  film.addEventListener("grow", update, { signal });
  return element;
}
