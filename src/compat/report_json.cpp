// The released functions that returned results as JSON.

#include <nlohmann/json.hpp>

#include "arena/experiment/run_report.hpp"
#include "arena/experiment/tuning.hpp"
#include "arena/report/failures.hpp"
#include "arena/report/page_report.hpp"
#include "arena/report/report.hpp"
#include "results/report_json.hpp"

namespace landgrab {

Json summary_json(const RunReader& reader) { return to_json(summary_report(reader)); }
Json report_json(const RunReader& reader) { return to_json(full_report(reader)); }
Json report_with_heat_map(const RunReader& reader) { return to_json(charted_report(reader)); }
Json page_report(const RunReader& reader) { return page_json(charted_run_report(reader)); }

Json failure_json(const RunReader& reader, const GameRow& game, int seat,
                  const PlayerResult& player) {
  return to_json(ReportSource(reader).failure(game, seat, player));
}

Json failures_json(const RunReader& reader, GameRange games) {
  return to_json(failures_in(reader, games));
}

Json game_json(const RunReader& reader, std::int64_t number) {
  return to_json(ReportSource(reader).stored_game(number));
}

Json PairedResult::to_json(const RunReader& reader) const {
  ComparisonReport report{&reader.game().info(), reader.number_setting("--seed")};
  report.result = *this;
  report.failures = failures_in(reader, games);
  return landgrab::to_json(report);
}

const PairedResult& PairedTest::finding() const { return result(); }

PairedResult Comparison::play(GameRunner& runner) const { return run(runner).result; }

PairedResult Comparison::play(GameRunner& runner, int new_entrant, int old_entrant,
                              int first_of_field, std::int64_t first_game) const {
  return play(runner, {new_entrant, old_entrant, first_of_field, first_game});
}

Json Tuning::play(GameRunner& runner) const { return to_json(run(runner)); }

}  // namespace landgrab
