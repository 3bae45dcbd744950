#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/database.hpp"
#include "arena/pairing.hpp"
#include "match/any_game.hpp"

namespace landgrab {

/// The game numbers from `first` up to, and without, `end`.
struct Numbers {
  std::int64_t first = 0;
  std::int64_t end = std::numeric_limits<std::int64_t>::max();
};

struct Entrant {
  /// The BOT string, with "#2" and so on added where it is listed more than once.
  std::string label;
  std::string bot;
};

/// What the statistics need of a finished game.
struct GameRow : Pairing {
  int players = 0;
  int turns = 0;
  std::int64_t fingerprint = 0;
  bool has_replay = false;
  PerSeat<Score> scores{};
  PerSeat<double> mean_ms{};
  PerSeat<double> max_ms{};

  double total() const;
  /// From 1. Tied players get the mean of their places.
  double place(int seat) const;
  /// Greater is better, so a place is negated.
  double merit(int seat, Measure measure) const {
    return measure == Measure::score ? static_cast<double>(scores[seat]) : -place(seat);
  }
};

/// Reads a database of games, which another process may be writing.
/// Everything throws InputError if the file is not ours, is damaged, or is from a later version.
class Archive {
 public:
  /// Sees the file as it is now, and no games added later.
  Archive(Games games, const std::string& path);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  const std::string& path() const { return database_.path(); }
  const AnyGame& game() const { return *game_; }
  const std::string& setting(const std::string& name) const;
  std::int64_t number_setting(const std::string& name) const;
  int players() const { return players_; }
  const std::vector<Settings>& variants() const { return variants_; }
  const std::vector<Entrant>& entrants() const { return entrants_; }

  std::int64_t count() const { return database_.number("SELECT count(*) FROM games"); }
  std::optional<GameRow> find(std::int64_t number) const;
  /// In order of number, as are the next two.
  void for_each_game(const std::function<void(const GameRow&)>& visit) const;
  /// Each seat that failed, or reported errors. Only those parts of the result are set.
  void for_each_trouble(
      Numbers numbers,
      const std::function<void(const GameRow&, int seat, const PlayerResult&)>& visit) const;
  /// The stretches of `numbers` that have no game.
  std::vector<Numbers> missing(Numbers numbers) const;
  /// Throws InputError if there is no such game.
  Result result(std::int64_t number) const;

  Fixture fixture(const Pairing& pairing) const;
  std::string replay_folder() const { return path() + ".replays"; }
  std::string replay_path(std::int64_t number) const;

 protected:
  explicit Archive(const std::string& path) : database_(path, Database::Access::write) {}
  void check_format() const;
  /// Reads the settings, and then the rest but for the games.
  void read_settings();
  void read_tables(const AnyGame& game);

  const Database& database() const { return database_; }
  void add_entrant(Entrant entrant) { entrants_.push_back(std::move(entrant)); }

 private:
  GameRow row_of(const Statement& query) const;
  [[noreturn]] void damaged(std::string_view how) const;

  Database database_;
  mutable std::optional<Statement> find_;
  const AnyGame* game_ = nullptr;
  std::map<std::string, std::string> settings_;
  int players_ = 0;
  Launch launch_;
  std::vector<Settings> variants_;
  std::vector<Entrant> entrants_;
};

}  // namespace landgrab
