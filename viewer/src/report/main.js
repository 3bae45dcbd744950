import { ReportPage } from "#viewer/report/page.js";

/** @param {{report: RunReport}} data */
export const show = ({ report }) => new ReportPage(report).open();
