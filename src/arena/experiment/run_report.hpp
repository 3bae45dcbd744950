#pragma once

#include "arena/report/report_source.hpp"
#include "results/experiment_report.hpp"

namespace landgrab {

// The report of a tournament, a comparison or a tuning, whichever the database holds. Both throw
// InputError.

RunReport run_report(const ReportSource& source);
/// The same, with a tournament's `charts`, for `page_json`.
RunReport charted_run_report(const ReportSource& source);

}  // namespace landgrab
