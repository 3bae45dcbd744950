#include "league/locks.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

/// Closed if `waits` is false and the lock is held.
Descriptor locked_file(const League& league, std::string_view name, LeagueLock::Kind kind,
                       bool waits) {
  const fs::path path = fs::path(league.folder()) / "locks" / name;
  std::error_code ignored;
  fs::create_directory(path.parent_path(), ignored);
  // NFS locks only files that are open for writing.
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  const int how = (kind == LeagueLock::Kind::shared ? LOCK_SH : LOCK_EX) | (waits ? 0 : LOCK_NB);
  while (!file.is_open() || flock(file.number(), how) != 0) {
    const int code = errno;
    if (code == EWOULDBLOCK) return {};
    if (code == EINTR && file.is_open()) continue;
    const std::string what = fmt::format("cannot change the league {}", quote(league.folder()));
    if (code == EACCES || code == EROFS) throw InputError("{}: {}", what, system_reason(code));
    throw std::system_error(code, std::generic_category(), what);
  }
  return file;
}

}  // namespace

LeagueLock::LeagueLock(const League& league, std::string_view name, Kind kind)
    : file_(locked_file(league, name, kind, true)) {}

std::optional<LeagueLock> LeagueLock::attempt(const League& league, std::string_view name,
                                              Kind kind) {
  Descriptor file = locked_file(league, name, kind, false);
  if (!file.is_open()) return std::nullopt;
  return LeagueLock(std::move(file));
}

LeagueLock::~LeagueLock() {
  // Closing is not enough while a child that was just forked shares the descriptor.
  if (file_.is_open()) flock(file_.number(), LOCK_UN);
}

LeaguePause::LeaguePause(const League& league, const Notify& notify)
    : request_(league, "pause"), games_(LeagueLock::attempt(league, "games")) {
  if (games_) return;
  notify("waiting for the league's run to end a game");
  games_.emplace(league, "games");
}

LeagueLock LeaguePause::permission_to_play(const League& league) {
  const LeagueLock no_pause(league, "pause", LeagueLock::Kind::shared);
  return {league, "games", LeagueLock::Kind::shared};
}

bool LeaguePause::is_wanted(const League& league) {
  return !LeagueLock::attempt(league, "pause", LeagueLock::Kind::shared);
}

StagingFolder::StagingFolder(const League& league) {
  for (int slot = 0; !lock_; ++slot) {
    auto lock = LeagueLock::attempt(league, fmt::format("incoming-{}", slot));
    if (lock) lock_.emplace(std::move(*lock));
    path_ = fs::path(league.folder()) / "incoming" / std::to_string(slot);
  }
  fs::remove_all(path_);
  fs::create_directories(path_);
}

StagingFolder::~StagingFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace landgrab
