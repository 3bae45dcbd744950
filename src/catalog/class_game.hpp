#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "match/launch.hpp"
#include "voronoi/rules.hpp"

namespace landgrab {

/// One game of Voronoi as the 2022 simulator of Columbia's COMS 4444 played it, in a checkout of
/// the class's repository: the same rules, files and printed lines.
struct ClassGame {
  using Print = std::function<void(std::string_view)>;
  static constexpr int max_days = voronoi::max_days;

  /// `out` gets the simulator's lines and the players' prints, `warn` what went wrong for a player.
  /// Throws InputError before anything is written. Returns the page's path, if one is wanted.
  std::string play(const Print& out, const Print& warn) const;

  /// Each is a group's number, "d" for the default player, or any BOT string.
  PerSeat<std::string> players{"d", "d", "d", "d"};
  int spawn = 5;
  int last = 100;
  std::int64_t seed = 2;
  /// A folder; without logging, the one file of results.
  std::string log_path = "log";
  bool logging = true;
  bool timeouts = true;
  bool wants_page = false;
  LaunchOptions launch;
};

}  // namespace landgrab
