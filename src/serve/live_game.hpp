#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "match/any_game.hpp"
#include "process/descriptor.hpp"

namespace landgrab::serve {

/// A game that the server plays on a thread of its own. Its replay is a file in memory, which is
/// followed like any other. Thread-safe.
class LiveGame final : private Spectator {
 public:
  static constexpr std::int64_t max_replay_bytes = std::int64_t{512} << 20;

  /// The fixture's guest, if it has one, gives orders through `order`.
  static std::shared_ptr<LiveGame> start(const AnyGame& game, Fixture fixture);
  LiveGame(const AnyGame& game, Fixture fixture);

  std::string replay_path() const;
  /// The replay's bytes so far.
  std::string replay() const;
  /// Its game, players and guest, whether it runs, and what went wrong if anything did.
  Json to_json() const;

  /// Throws InputError unless the guest is to play that turn.
  void order(int turn, std::string line);
  /// After the turn that is being played.
  void stop();

 private:
  void play();
  void turn_played(const PublicState& state, int turn, std::span<const Answer> answers) override;
  std::string next_line();

  const AnyGame& game_;
  Fixture fixture_;
  Descriptor file_;
  /// Holds the writer's lock from before the first line until the end.
  Descriptor writing_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  int orders_given_ = 0;
  std::optional<std::string> line_;
  bool running_ = true;
  bool stopped_ = false;
  std::string error_;
};

}  // namespace landgrab::serve
