#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/bot.hpp"
#include "core/game.hpp"
#include "match/fixture.hpp"
#include "match/spectator.hpp"

namespace landgrab {

class RecordedSeat;
class Reviewer;
template <class G>
class Player;

/// A game with its built-in bots, for code that does not know which game it is. Thread-safe.
class AnyGame {
 public:
  virtual ~AnyGame() = default;

  virtual const GameInfo& info() const = 0;
  virtual const std::vector<BotInfo>& bots() const = 0;

  /// Throws the InputError that `play` would, without starting anything.
  virtual void check(const Fixture& fixture) const = 0;
  /// A bot's failure is part of the result, never an exception.
  virtual Result play(const Fixture& fixture, Spectators spectators) const = 0;

  /// Lets a built-in bot play one game on this process's standard streams, by the protocol.
  virtual void play_as_program(std::string_view bot, Seed seed) const = 0;

  virtual std::unique_ptr<Simulation> simulation(const Json& header) const = 0;
  virtual std::unique_ptr<Playback> playback(const Settings& options, int players) const = 0;

  /// Follows one seat through a replay whose first line is `header`. Throws InputError.
  virtual std::unique_ptr<RecordedSeat> recorded_seat(const Settings& options, int players,
                                                      int seat, const Json& header) const = 0;

  /// What `landgrab review` needs of the game, or null.
  virtual const Reviewer* reviewer() const = 0;

  using Definition = std::vector<std::pair<std::string, std::string>>;
  /// The flags, with their values, that say which game this is if its name does not.
  virtual Definition definition() const { return {}; }
  /// The arguments that choose this game, with these options, after `landgrab play NAME`.
  virtual std::vector<std::string> arguments(const Settings& options) const;
  /// Whether the seed fixed the luck of a game that has been played. It may play the game again.
  virtual bool follows_seed(const Fixture& /*fixture*/, const Result& /*played*/) const {
    return true;
  }

  /// The game's options, at their defaults.
  Settings options() const { return Settings(info().options); }
  /// Throws InputError unless the game can be played by that many players.
  void check_player_count(std::size_t players) const;
};

/// An AnyGame for code that knows the game's type, and brings bots of its own.
template <class G>
class KnownGame : public AnyGame {
 public:
  /// A seat with one of `own` takes only its name from the fixture.
  virtual Result play_with(PerSeat<std::unique_ptr<Bot<G>>> own, const Fixture& fixture,
                           Spectators spectators) const = 0;
  /// From a BOT string. Throws InputError.
  virtual std::unique_ptr<Bot<G>> built_in(std::string_view bot, Seed seed) const = 0;
  /// Starts the bot that the fixture names for one seat, for code that runs its own turns. Throws
  /// InputError.
  virtual std::unique_ptr<Player<G>> player(const Fixture& fixture, int seat) const = 0;
};

using Games = std::span<const AnyGame* const>;

/// Throws InputError, which lists the games.
const AnyGame& find_game(Games games, std::string_view name);

}  // namespace landgrab
