// Recorded games and positions. Ours are in tests/data/games. Other people's are kept outside the
// repository: in $LANDGRAB_DATA, or else in ../shared/data.

#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "bttc/order.hpp"
#include "core/json.hpp"
#include "voronoi/army.hpp"

namespace landgrab::recorded {

/// Of other people's.
std::filesystem::path folder();
bool available();

/// The folder of our own, and the other if it is available.
std::vector<std::filesystem::path> all_folders();

/// The lines of a file. A relative path is in `folder()`.
std::vector<Json> read(const std::filesystem::path& file);

/// From a line of voronoi/positions.jsonl.gz.
voronoi::Armies armies_of(const Json& position);

struct BttcGame {
  std::vector<Cell> starts;
  std::vector<PerSeat<std::optional<bttc::Order>>> rounds;
};

BttcGame bttc_game(const std::vector<Json>& lines);

}  // namespace landgrab::recorded
