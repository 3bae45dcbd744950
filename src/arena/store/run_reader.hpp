#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"
#include "match/any_game.hpp"
#include "results/game_row.hpp"

namespace landgrab {

/// Reads a database of games, which another process may be writing.
/// Everything throws InputError if the file is not ours, is damaged, or is from a later version.
class RunReader {
 public:
  /// Sees the file as it is now, and no games added later.
  RunReader(Games games, const std::string& path);
  RunReader(const RunReader&) = delete;
  RunReader& operator=(const RunReader&) = delete;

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
  void for_each_failure(
      GameRange numbers,
      const std::function<void(const GameRow&, int seat, const PlayerResult&)>& visit) const;
  /// The stretches of `numbers` that have no game.
  std::vector<GameRange> missing(GameRange numbers) const;
  /// Throws InputError if there is no such game.
  Result result(std::int64_t number) const;

  Fixture fixture(const Pairing& pairing) const;
  std::string replay_folder() const { return path() + ".replays"; }
  std::string replay_path(std::int64_t number) const;

  // Released, and defined in compat/.
  void for_each_trouble(
      GameRange numbers,
      const std::function<void(const GameRow&, int, const PlayerResult&)>& visit) const;

 protected:
  explicit RunReader(const std::string& path) : database_(path, Database::Access::write) {}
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
  LaunchOptions launch_;
  std::vector<Settings> variants_;
  std::vector<Entrant> entrants_;
};

}  // namespace landgrab
