#pragma once

#include <condition_variable>
#include <ctime>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "match/any_game.hpp"
#include "process/descriptor.hpp"
#include "process/platform.hpp"

namespace landgrab::serve {

/// A game that the server plays on a thread of its own. Its replay is a temporary file, so a
/// ReplayStream follows it like any other. Thread-safe.
class LiveGame final : private Spectator {
 public:
  static constexpr std::int64_t max_replay_bytes = std::int64_t{512} << 20;

  /// The fixture's guest, if it has one, gives orders through `order`.
  static std::shared_ptr<LiveGame> start(const AnyGame& game, Fixture fixture);
  LiveGame(const AnyGame& game, Fixture fixture);

  const std::string& replay_path() const { return file_.path(); }
  /// The replay's bytes so far.
  std::string replay() const;
  /// Its entry in the library: the game, bots, start time, and result or error.
  Json to_json() const;
  bool is_running() const;
  std::string error() const;
  std::optional<int> guest_seat() const;

  /// Throws InputError unless the guest is to play that turn.
  void order(int turn, std::string line);
  /// Ends the game at once, even while a bot is thinking. The replay is then cut short.
  void stop();

 private:
  void play();
  void turn_played(const PublicState& state, int turn, std::span<const Answer> answers) override;
  std::string next_line();
  void check_not_stopped() const;

  const AnyGame& game_;
  Fixture fixture_;
  platform::TemporaryFile file_;
  /// Holds the writer's lock from before the first line until the end.
  Descriptor writing_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  int orders_given_ = 0;
  std::optional<std::string> line_;
  bool running_ = true;
  bool stopped_ = false;
  std::string error_;
  Result result_;
  std::time_t started_ = std::time(nullptr);
};

}  // namespace landgrab::serve
