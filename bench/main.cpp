// Runs each benchmark beside its peer, interleaved, and prints the ratios of their medians.

#include <fmt/format.h>

#include <map>
#include <vector>

#include "comparison.hpp"
#include "show/text/text_table.hpp"
#include "support/recorded.hpp"

namespace landgrab::bench {
namespace {

std::vector<std::pair<std::string, std::string>> comparisons;

class RatioReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.error_occurred) throw std::runtime_error(run.error_message);
      if (run.aggregate_name != "median") continue;
      const auto rate = run.counters.find("items_per_second");
      microseconds_[run.run_name.function_name] =
          rate == run.counters.end() ? run.GetAdjustedRealTime() : 1e6 / rate->second;
    }
  }

  void Finalize() override {
    constexpr auto right = TextTable::Align::right;
    TextTable table({{"work"}, {"us", right}, {"beside"}, {"us", right}, {"speed", right}});
    for (const auto& [ours, peer] : comparisons) {
      if (!microseconds_.contains(ours) || !microseconds_.contains(peer)) continue;
      table.add_row({ours, fmt::format("{:.3f}", microseconds_[ours]), peer,
                     fmt::format("{:.3f}", microseconds_[peer]),
                     fmt::format("{:.2f}x", microseconds_[peer] / microseconds_[ours])});
    }
    GetOutputStream() << table.text();
  }

 private:
  std::map<std::string, double> microseconds_;
};

}  // namespace

void measure(const std::string& name, std::function<void(benchmark::State&)> run) {
  benchmark::RegisterBenchmark(name.c_str(), std::move(run))
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond)
      ->MinTime(0.1)
      ->Repetitions(7);
}

void compare(const std::string& ours, const std::string& peer) {
  comparisons.emplace_back(ours, peer);
}

}  // namespace landgrab::bench

int main(int argc, char** argv) try {
  using namespace landgrab;
  if (!recorded::available()) {
    throw std::runtime_error("the benchmarks need the recorded games: set LANDGRAB_DATA");
  }
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, interleave.data());
  benchmark::Initialize(&++argc, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(argc, arguments.data())) return 2;

  bench::add_voronoi_benchmarks();
  bench::add_bttc_benchmarks();
  bench::add_process_benchmarks();
  bench::add_arena_benchmarks();
  bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
