#include "arena/experiment/run_report.hpp"

#include <filesystem>

#include "arena/experiment/tuning.hpp"
#include "arena/report/report.hpp"

namespace landgrab {
namespace {

RunReport report_with(const ReportSource& source,
                      TournamentReport (*standings)(const ReportSource&)) {
  const RunReader& reader = source.reader();
  RunReport report{&source.game(), std::filesystem::path(reader.path()).filename(),
                   reader.players(), reader.is_running()};
  const std::string& command = reader.setting("command");
  if (command == "tune") {
    report.tuning = tuning_report(source);
    return report;
  }
  report.tournament = standings(source);
  if (command == "compare") {
    report.comparison = Comparison::stored_in(reader).report(source, Comparison::Layout());
    if (!reader.find_setting("--measure")) {
      report.comparison->warnings.emplace_back(
          "This file does not record --measure or --margin, so their defaults were used. If you "
          "gave others, run the comparison's command again.");
    }
  }
  return report;
}

}  // namespace

RunReport run_report(const ReportSource& source) { return report_with(source, full_report); }

RunReport charted_run_report(const ReportSource& source) {
  return report_with(source, charted_report);
}

}  // namespace landgrab
