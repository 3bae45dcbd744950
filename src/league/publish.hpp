#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "league/league.hpp"

namespace landgrab {

/// What a team's folder holds besides the league's own pages.
struct TeamExtras {
  /// A game of another database, such as a grading's.
  struct Replay {
    std::string file;
    std::string database;
    std::int64_t number = 0;
    /// The seats whose output the team may see.
    PerSeat<bool> own_seats{};
  };

  /// Texts, by file name.
  std::map<std::string, std::string> files;
  /// The most wanted first.
  std::vector<Replay> replays;
};

/// Writes a league's pages as files. It replaces only files that it wrote itself.
struct Publication {
  struct Outcome {
    int teams = 0;
    int replays = 0;
    /// Those that would have made the pages too large.
    int replays_left_out = 0;
    std::uint64_t bytes = 0;
  };

  /// Throws InputError.
  Outcome write(const League& league) const;

  /// It gets nothing private.
  std::string site;
  /// If given, it gets a folder for each team, with that team's errors and output.
  std::optional<std::string> teams_folder;
  std::map<std::string, TeamExtras> extras;
  /// The size of all replays' pages, past which no more are written.
  std::uint64_t replay_bytes = 20'000'000;
  /// Gets the replays done and due.
  std::function<void(int done, int total)> on_progress = [](int, int) {};
};

}  // namespace landgrab
