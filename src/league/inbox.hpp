#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "league/league.hpp"

namespace landgrab {

/// A folder in which each sub-folder or .zip is the latest submission of the team with that name.
class Inbox {
 public:
  using Notify = std::function<void(const std::string& line)>;

  /// A submission is taken once it has not changed for `settle_seconds`. Throws InputError.
  Inbox(const League& league, const std::string& folder, double settle_seconds, Notify notify);

  std::chrono::duration<double> settle_time() const { return settle_time_; }
  /// Adds or refuses each submission that has changed and then settled. Returns whether any are
  /// still to settle.
  bool collect();

 private:
  using Clock = std::chrono::steady_clock;

  struct Sighting {
    std::string stamp;
    Clock::time_point since;
  };

  void take(const std::filesystem::path& path, const std::string& stamp);

  const League& league_;
  std::filesystem::path folder_;
  std::chrono::duration<double> settle_time_;
  Notify notify_;
  // Both are by file name.
  std::map<std::string, std::string> taken_stamps_;
  std::map<std::string, Sighting> unsettled_;
};

}  // namespace landgrab
