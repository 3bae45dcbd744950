#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/schedule/variants.hpp"
#include "arena/store/database.hpp"
#include "match/any_game.hpp"
#include "match/external/bot_files.hpp"
#include "results/game_row.hpp"

namespace landgrab {

/// A warning about an entrant, such as that it prints two lines a turn.
struct EntrantWarning {
  int entrant = 0;
  std::string text;
  /// How often it was given.
  std::int64_t seats = 0;
  std::int64_t first_game = 0;
};

/// Sums over the seats in which an entrant had processor time, a wait or a search cut short.
struct EntrantTimes {
  int entrant = 0;
  std::int64_t seats = 0;
  /// The sum of the seats' means per turn, and the longest turn; likewise for the wait for a core.
  double cpu_ms = 0;
  double cpu_max_ms = 0;
  double wait_ms = 0;
  double wait_max_ms = 0;
  /// Seats in which a built-in bot's safety clock stopped a search.
  std::int64_t cut_short = 0;
};

/// Reads a database of games, which another process may be writing. It reads in chunks, and holds
/// no lock while it calls back, so a caller that blocks on its output delays no writer. Every call
/// throws InputError if the file is not ours, is damaged, or is from a later version.
class RunReader {
 public:
  /// Sees the games that the file has now, and none that are added later. `path` may also be a
  /// league's folder.
  RunReader(Games games, const std::string& path);
  RunReader(const RunReader&) = delete;
  RunReader& operator=(const RunReader&) = delete;

  const std::string& path() const { return database_.path(); }
  /// Whether a landgrab was writing to the file when this reader opened it.
  bool is_running() const { return is_running_; }
  const AnyGame& game() const { return *game_; }
  std::optional<std::string> find_setting(const std::string& name) const;
  const std::string& setting(const std::string& name) const;
  std::int64_t number_setting(const std::string& name) const;
  /// Whether games that share a seed also share their luck.
  bool has_paired_games() const;
  /// The revision of the rules under which a game was played.
  int rules_revision(std::int64_t number) const;
  /// The players in a game. Where that varies, the most.
  int players() const { return players_; }
  const LaunchOptions& launch() const { return launch_; }
  const std::vector<Settings>& variants() const { return variants_; }
  /// The file of the position that a variant starts from, or "".
  std::string position_name(int variant) const;
  const std::vector<Entrant>& entrants() const { return entrants_; }
  /// The bots' files, as they were when the run began.
  std::vector<BotFile> bot_files() const;
  std::vector<EntrantWarning> warnings() const;
  std::vector<EntrantTimes> times() const;

  std::int64_t count() const;
  std::optional<GameRow> find(std::int64_t number) const;

  // Each of these goes in order of game number.
  void for_each_game(const std::function<void(const GameRow&)>& visit) const;
  /// Each seat that failed or reported errors. Only those members of the PlayerResult are set.
  void for_each_failure(
      GameRange numbers,
      const std::function<void(const GameRow&, int seat, const PlayerResult&)>& visit) const;
  /// Each game that has a record of setbacks (results/setback_record.hpp).
  void for_each_setbacks(const std::function<void(const GameRow&, std::string_view)>& visit) const;
  /// Each number that a bot reported about itself (results/figures.hpp).
  void for_each_figure(const std::function<void(const GameRow&, int seat, const std::string& name,
                                                double value)>& visit) const;

  /// In order of variant, and then of number. This one call does hold a read lock throughout.
  void for_each_game_by_variant(const std::function<void(const GameRow&)>& visit) const;
  /// The ranges within `numbers` that have no game.
  std::vector<GameRange> missing(GameRange numbers) const;
  /// Throws InputError if there is no such game.
  Result result(std::int64_t number) const;

  /// What it takes to play that game again, under the rules of its time.
  Fixture fixture(const Pairing& pairing) const;
  /// The same, with the paths of stored bots still relative to `home()`. See stored_bots.hpp.
  Fixture portable_fixture(const Pairing& pairing) const;
  /// The folder of the league whose bots play, or "".
  const std::string& home() const { return home_; }
  std::string replay_folder() const { return path() + ".replays"; }
  std::string replay_path(std::int64_t number) const;

 protected:
  explicit RunReader(const std::string& path) : database_(path, Database::Access::write) {}
  void check_format() const;
  void read_settings();
  /// Reads everything but the settings and the games.
  void read_tables(const AnyGame& game);
  void read_new_entrants();
  /// Spares `fixture` any query, so that several threads may call it.
  void use_positions(const std::vector<StartPosition>& positions) { positions_ = positions; }

  const Database& database() const { return database_; }
  void add_entrant(Entrant entrant) { entrants_.push_back(std::move(entrant)); }
  void set_setting(const std::string& name, const std::string& value) { settings_[name] = value; }

 private:
  bool is_visible(std::int64_t number) const;
  template <class Read, class Visit>
  void read_in_chunks(std::string_view sql, GameRange numbers, Read read, Visit visit) const;
  GameRow row_of(const Statement& query) const;
  std::shared_ptr<const Json> board_of(int variant) const;
  [[noreturn]] void damaged(std::string_view how) const;

  Database database_;
  bool is_running_ = false;
  /// The numbers that had no game on opening. A Store has none, and sees every game.
  std::vector<GameRange> unseen_;
  mutable std::optional<Statement> find_;
  const AnyGame* game_ = nullptr;
  std::map<std::string, std::string> settings_;
  int players_ = 0;
  int fewest_players_ = 0;
  LaunchOptions launch_;
  std::string home_;
  /// By entrant's label.
  std::map<std::string, std::string> clocks_;
  std::vector<Settings> variants_;
  /// By variant. A board is null until it is needed.
  std::vector<StartPosition> positions_;
  std::vector<Entrant> entrants_;
};

}  // namespace landgrab
