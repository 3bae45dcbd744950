// How the processes that use one league take turns. The kernel releases a lock if its holder dies.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "league/league.hpp"
#include "process/descriptor.hpp"

namespace landgrab {

/// Gets a line for the user. It may be called from any thread.
using Notify = std::function<void(const std::string& line)>;

/// A lock on the file locks/NAME. It also keeps out other threads of this process.
class LeagueLock {
 public:
  enum class Kind { exclusive, shared };

  /// Waits for the lock. Throws InputError.
  LeagueLock(const League& league, std::string_view name, Kind kind = Kind::exclusive);
  /// Empty if it is held against us.
  static std::optional<LeagueLock> attempt(const League& league, std::string_view name,
                                           Kind kind = Kind::exclusive);
  LeagueLock(LeagueLock&&) = default;
  ~LeagueLock();

 private:
  explicit LeagueLock(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

/// Shared by those who play old versions, whose precomp folders are then not deleted.
inline constexpr std::string_view precomp_lock = "precomp";

/// While this lives, no game is played. A run stops before its next game, and afterwards goes on
/// with the league as it then is.
class LeaguePause {
 public:
  LeaguePause(const League& league, const Notify& notify);

  /// For a run: waits until there is no pause, and holds off the next for as long as it is kept.
  static LeagueLock permission_to_play(const League& league);
  static bool is_wanted(const League& league);

 private:
  LeagueLock request_;
  std::optional<LeagueLock> games_;
};

/// A new folder below incoming/, which is on the league's own disk, so that what is made there can
/// be renamed into place. It is removed at the end of its scope, or after a kill by the next one.
class StagingFolder {
 public:
  explicit StagingFolder(const League& league);
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;
  ~StagingFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::optional<LeagueLock> lock_;
  std::filesystem::path path_;
};

}  // namespace landgrab
