#include "results/report.hpp"

#include <fmt/format.h>

namespace landgrab {

std::string variety_sentence(const GameInfo& game) {
  const std::string_view lists = "give an option a list of values";
  if (game.variety.empty()) return fmt::format("For different games, {}.", lists);
  return fmt::format("For different games, add --{} or {}.", game.variety, lists);
}

}  // namespace landgrab
