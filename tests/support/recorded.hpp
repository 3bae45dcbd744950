// Recorded games and positions, which are kept outside the repository: in $LANDGRAB_DATA, or else
// in ../shared/data.

#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "bttc/order.hpp"
#include "core/json.hpp"
#include "voronoi/army.hpp"

namespace landgrab::recorded {

std::filesystem::path folder();
bool available();

/// The lines of a file in the folder.
std::vector<Json> read(const std::filesystem::path& file);

/// From a line of voronoi/positions.jsonl.gz.
voronoi::Armies armies_of(const Json& position);

struct BttcGame {
  std::vector<Cell> starts;
  std::vector<PerSeat<std::optional<bttc::Order>>> rounds;
};

BttcGame bttc_game(const std::vector<Json>& lines);

}  // namespace landgrab::recorded
