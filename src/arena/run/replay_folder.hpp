#pragma once

#include <cstdint>
#include <string>

#include "arena/store/run_reader.hpp"

namespace landgrab {

/// The folder FILE.replays of a run. A replay is written under a temporary name, and gets its real
/// name when its game is stored.
class ReplayFolder {
 public:
  explicit ReplayFolder(const RunReader& run);

  /// If the folder holds the replays of an earlier database with this name, renames it and returns
  /// its new path. Otherwise returns "".
  std::string set_aside();

  std::string temporary_path(std::int64_t number) const;
  /// Gives the game's replay its real name, or if it has none, removes any left by an earlier try.
  void settle(std::int64_t number, bool has_replay) const;
  void remove_unfinished() const;

 private:
  const RunReader& run_;
  bool existed_;
};

}  // namespace landgrab
