#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "match/fixture.hpp"
#include "process/child.hpp"

namespace landgrab::custom {

/// The referee crashed, hung or printed nonsense. Its game counts for nobody.
struct RefereeFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// How to start the referee for one game.
struct RefereeCall {
  std::vector<std::string> words;
  /// The longest that it may keep landgrab waiting.
  Duration patience{};
};

/// What a referee is told. Many read their seed as a Java `int`.
inline Seed seed_for_referee(const Fixture& fixture) { return fixture.seed & 0x7fff'ffff; }

/// A running referee. It dies with this object, and so do the bots that it started.
class RefereeProcess {
 public:
  /// With `forgives_load`, time spent waiting for a core counts in no limit. Throws InputError if
  /// it cannot be started.
  RefereeProcess(const RefereeCall& call, const Fixture& fixture, bool forgives_load = false);

  void send(std::string_view text) { child_.send(text); }
  void close_input() { child_.close_input(); }
  /// The next line, which stays valid until the next call, or nothing once the output has ended.
  /// Throws RefereeFailure.
  std::optional<std::string_view> read_line(Duration limit);
  /// Whether it writes anything within `limit` of having read all that it was sent.
  bool speaks_within(Duration limit);
  /// Throws RefereeFailure unless it exits with status 0.
  void wait_for_success();

  /// What it has written to standard error since the last call, up to 64 KiB.
  std::string take_stderr();
  /// Throws a RefereeFailure that says `what` it did, and quotes the end of its output.
  [[noreturn]] void fail(std::string_view what) const;
  [[noreturn]] void fail_by_ending() const;

 private:
  Duration patience_;
  Seed seed_;
  std::string new_stderr_;
  std::string last_stderr_;
  std::string last_output_;
  bool has_ended_ = false;
  Child child_;
};

}  // namespace landgrab::custom
