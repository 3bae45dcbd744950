import { ReportPage } from "#viewer/report/page.js";

/** @param {{report: TournamentReport}} data */
export const show = ({ report }) => new ReportPage().show(report);
