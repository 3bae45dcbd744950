// Members of the arena's classes, under the names that they were released with.

#include "arena/experiment/tournament.hpp"
#include "arena/experiment/tuning.hpp"
#include "arena/run/dask_executor.hpp"

namespace landgrab {

RunSpec Tournament::charter() const { return spec(); }
RunSpec Comparison::charter(int players) const { return spec(players); }
RunSpec Tuning::charter(int players) const { return spec(players); }
int Comparison::games_per_round(int players) const { return games_per_block(players); }
const std::vector<Dimension>& TunableBot::knobs() const { return dimensions(); }
const RunReader& GameRunner::archive() const { return reader(); }

void RunReader::for_each_trouble(
    GameRange numbers,
    const std::function<void(const GameRow&, int, const PlayerResult&)>& visit) const {
  for_each_failure(numbers, visit);
}

std::unique_ptr<Executor> connect_to_dask(const std::string& address,
                                          const Requirements& requirements,
                                          std::function<void()> on_idle) {
  DaskOptions options{address};
  options.on_idle = std::move(on_idle);
  return connect_to_dask(options, requirements);
}

}  // namespace landgrab
