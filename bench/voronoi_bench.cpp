#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>

#include <cstdlib>

#include "comparison.hpp"
#include "core/instruction_set.hpp"
#include "support/recorded.hpp"
#include "voronoi/territory.hpp"
#include "voronoi_search_bench.hpp"

namespace landgrab::bench {
namespace {

using Positions = std::vector<voronoi::Armies>;

int unit_count(const voronoi::Armies& armies) {
  std::size_t units = 0;
  for (const auto& army : armies) units += army.size();
  return static_cast<int>(units);
}

/// Only the four transforms are timed: not drawing the units, nor comparing the distances.
void time_opencv(benchmark::State& state, const Positions& positions) {
  cv::setNumThreads(1);
  std::vector<cv::Mat> images;
  for (const auto& armies : positions) {
    for (const auto& army : armies) {
      auto& image = images.emplace_back(100, 100, CV_8U, cv::Scalar(1));
      for (const auto& unit : army) image.at<uchar>(unit.cell().x, unit.cell().y) = 0;
    }
  }
  cv::Mat distances;
  while (state.KeepRunning()) {
    for (const cv::Mat& image : images) {
      cv::distanceTransform(image, distances, cv::DIST_L2, cv::DIST_MASK_PRECISE);
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(positions));
}

/// From the units' coordinates to the finished map and its counts. Nothing is kept between maps.
void time_survey(benchmark::State& state, const Positions& positions, const InstructionSet& set) {
  const ForcedInstructionSet forced(set);
  voronoi::Territory territory;
  while (state.KeepRunning()) {
    for (const auto& armies : positions) {
      territory.survey(armies, {});
      benchmark::DoNotOptimize(territory.cells);
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(positions));
}

void add_map_benchmarks(const std::string& label, const Positions& positions) {
  const std::string peer = "OpenCV, " + label;
  measure(peer, [=](benchmark::State& state) { time_opencv(state, positions); });
  for (const InstructionSet& set : instruction_sets()) {
    const std::string ours = fmt::format("map, {}, {}", label, set.name);
    measure(ours, [=](benchmark::State& state) { time_survey(state, positions, set); });
    compare(ours, peer);
  }
}

void time_whole_process(benchmark::State& state) {
  constexpr int days = 10'000;
  static int seed = 0;
  while (state.KeepRunning()) {
    const std::string command = fmt::format(
        "'{}' play voronoi random random random random --days {} --spawn 100 --seed {} >/dev/null",
        LANDGRAB_PROGRAM, days, ++seed);
    if (std::system(command.c_str()) != 0) state.SkipWithError("landgrab play failed");
  }
  state.SetItemsProcessed(state.iterations() * days);
}

}  // namespace

void add_voronoi_benchmarks() {
  Positions all;
  for (const Json& line : recorded::read("voronoi/positions.jsonl.gz")) {
    all.push_back(recorded::armies_of(line));
  }
  for (const int units : {80, 400, 2000}) {
    const auto nearest = *std::ranges::min_element(
        all, {}, [units](const auto& armies) { return std::abs(unit_count(armies) - units); });
    add_map_benchmarks(fmt::format("{} units", unit_count(nearest)), {nearest});
    if (units == 80) {
      auto fewest = nearest;
      for (auto& army : fewest) army.resize(std::min<std::size_t>(army.size(), 1));
      add_map_benchmarks(fmt::format("{} units", unit_count(fewest)), {fewest});
    }
    if (units < 2000) add_voronoi_search_benchmarks(nearest, unit_count(nearest));
  }
  // One position over and over trains the branch predictor; this does not.
  add_map_benchmarks("all positions", all);

  measure("a day of play, whole process", time_whole_process);
  compare("a day of play, whole process", "OpenCV, 80 units");
}

}  // namespace landgrab::bench
