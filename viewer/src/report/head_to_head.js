import { botHeading, heatCell, intervalText } from "#viewer/report/parts.js";
import { table } from "#viewer/ui/controls.js";
import { el } from "#viewer/ui/dom.js";
import { botName } from "#viewer/ui/names.js";
import { percent, short } from "#viewer/ui/numbers.js";

/** @param {Meeting | undefined} meeting */
function meetingCell(meeting) {
  if (!meeting) return el("td", { class: "heat" });
  const { bot, against, wins, draws, losses, mean_lead, lead_ci95 } = meeting;
  const share = (wins + draws / 2) / (wins + draws + losses);
  const lead = `${short(mean_lead)} (${intervalText(lead_ci95, short)})`;
  const title = `${bot} leads ${against} by ${lead}`;
  return heatCell(2 * share - 1, percent(share, 0), `${wins}–${draws}–${losses}`, title);
}

/**
 * @param {Meeting[]} meetings
 * @param {string[]} bots
 */
export function headToHeadTable(meetings, bots) {
  const byPair = new Map(meetings.map((it) => [`${it.bot}\0${it.against}`, it]));
  const rows = bots.map((bot) =>
    el(
      "tr",
      {},
      botHeading(bot, bots),
      bots.map((rival) => meetingCell(bot === rival ? undefined : byPair.get(`${bot}\0${rival}`))),
    ),
  );
  const rivals = bots.map((bot) => botName(bot, bots));
  return table("Head to head", ["", ...rivals], rows, "matrix numbered");
}
