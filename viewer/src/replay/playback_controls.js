import { isNotable } from "#viewer/replay/marks.js";
import { speeds } from "#viewer/replay/playhead.js";
import { Scrubber } from "#viewer/replay/scrubber.js";
import { button, iconButton, menu } from "#viewer/ui/controls.js";
import { el, fill, write } from "#viewer/ui/dom.js";
import { icon } from "#viewer/ui/icons.js";
import { capitalised } from "#viewer/ui/numbers.js";

/** Play, pause, step, speed and the scrubber. */
export class PlaybackControls {
  /** @param {import("#viewer/replay/playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    const { replay, signal } = playhead;
    const scrubber = new Scrubber(playhead);
    const play = button("", () => playhead.toggle(), { class: "primary square play" });
    const labels = speeds.map((speed) => `${speed} / s`);
    const speed = menu("Speed", labels, () => playhead.setSpeed(speed.selectedIndex));
    const now = el("strong");
    const extent = el("span");

    this.element = el(
      "div",
      { class: "playback" },
      scrubber.element,
      el(
        "div",
        { class: "buttons" },
        iconButton("first", "First turn", () => playhead.jump(0)),
        iconButton("previous", "Previous turn", () => playhead.step(-1)),
        play,
        iconButton("next", "Next turn", () => playhead.step(1)),
        iconButton("last", "Last turn", () => playhead.jump(replay.last)),
      ),
      el("div", { class: "clock", role: "timer" }, now, " ", extent),
      scrubber.legend,
      speed,
    );

    const showPace = () => {
      fill(play, icon(playhead.playing ? "pause" : "play"));
      play.title = play.ariaLabel = playhead.playing ? "Pause" : "Play";
      speed.selectedIndex = speeds.indexOf(playhead.speed);
    };
    const showTurn = () => {
      const { turn } = playhead;
      const counts = replay.numbers[replay.last] === replay.last;
      write(now, `${capitalised(replay.header.turn)} ${replay.numbers[turn]}`);
      write(extent, counts ? `of ${replay.last}` : `turn ${turn} of ${replay.last}`);
    };
    showPace();
    playhead.on("pace", showPace);
    playhead.on("turn", showTurn);
    replay.addEventListener("grow", showTurn, { signal });
  }

  /** @returns {Shortcut[]} */
  get keys() {
    const { playhead } = this;
    return [
      { keys: [" "], help: "Play or pause", once: true, act: () => playhead.toggle() },
      {
        keys: ["ArrowLeft", "ArrowRight"],
        help: "Step; with Shift, by ten",
        act: (index, event) => playhead.step((index ? 1 : -1) * (event.shiftKey ? 10 : 1)),
      },
      {
        keys: ["Home", "End"],
        help: "First or last turn",
        act: (index) => playhead.jump(index * playhead.replay.last),
      },
      { keys: ["[", "]"], help: "Previous or next mark", act: (index) => this.#toMark(index > 0) },
      {
        keys: ["<", ">"],
        help: "Slower or faster",
        act: (index) => playhead.setSpeed(speeds.indexOf(playhead.speed) + (index ? 1 : -1)),
      },
    ];
  }

  /** @param {boolean} forwards */
  #toMark(forwards) {
    const { replay, wanted } = this.playhead;
    const marks = replay.marks.filter(isNotable);
    const mark = forwards
      ? marks.find(({ turn }) => turn > wanted)
      : marks.findLast(({ turn }) => turn < wanted);
    if (mark) this.playhead.jump(mark.turn);
  }
}
