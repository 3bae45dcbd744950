// A league's folder, its settings, and the versions that it holds.

#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/run/run_options.hpp"
#include "league/format.hpp"
#include "results/league_report.hpp"

namespace landgrab {

bool is_league(const std::string& folder);

/// What `league create` chooses, and `league set` changes.
struct LeagueSettings {
  /// The game's options that were given, as for Variants.
  std::map<std::string, std::string> listed;
  std::vector<int> player_counts;
  Seed seed = 0;
  LaunchOptions launch;
  Replays replays = Replays::failures;
  /// The Python packages that teams are told they may use. If there are none, all that are there.
  std::vector<std::string> packages;
  /// A name whose submissions and versions take more than this can submit no more.
  int team_mb = 2048;
};

/// Each call opens the database for itself, so any thread or process may make one at any time, also
/// while the league is running. Each throws InputError.
class League {
 public:
  /// Makes a league in a folder that is new or empty, and that only its owner can then read.
  static void create(const std::string& folder, const AnyGame& game, LeagueSettings settings);

  /// Migrates a league of an earlier format.
  League(Games games, const std::string& folder);

  /// An absolute path.
  const std::string& folder() const { return options_.home; }
  const AnyGame& game() const { return *options_.game; }
  /// As they were when this object was made.
  const LeagueSettings& settings() const { return settings_; }
  /// With these, a GameRunner plays into the league's database.
  const RunOptions& options() const { return options_; }
  static RunSpec spec() { return {"league", {}, {}}; }
  League reopened() const;

  Database read() const { return {*tables_path_, Database::Access::read}; }
  void write(const LeagueWrite& change) const { write_league(options_.path, change); }

  /// Checks the settings and stores them. If the games so far no longer compare with new ones, they
  /// move to a database of their own, whose path is returned. The caller must hold a LeaguePause.
  std::optional<std::string> change_settings(LeagueSettings settings, std::string_view why) const;

  /// By entrant.
  std::vector<BotVersion> versions() const;
  /// The version "NAME@NUMBER", or all versions of "NAME". There is at least one.
  std::vector<BotVersion> find(const std::string& text) const;
  /// Retires the versions that `find` gives, and returns those of them that were active.
  std::vector<BotVersion> retire(const std::string& text, std::string_view why) const;
  /// Makes the active versions the anchors, unless a game has been played already.
  void choose_anchors() const;

  /// The teams that have a version or a student, in order.
  std::vector<std::string> teams() const;
  bool is_void(const std::string& team) const;
  /// Each name's newest submission, if that was refused and no later version has made it good.
  std::vector<LeagueRefusal> refusals() const;

 private:
  League(Games games, const std::string& folder,
         const std::shared_ptr<const std::string>& tables_path);
  League(Games games, const std::string& folder, std::shared_ptr<const std::string> tables_path,
         SettingRows rows);

  std::vector<const AnyGame*> games_;
  /// The database. For an old league that may not be written, a temporary copy that is migrated.
  std::shared_ptr<const std::string> tables_path_;
  LeagueSettings settings_;
  RunOptions options_;
};

/// Adds a version, or updates one that exists, and returns its entrant. With `replaces`, the other
/// active versions of its name stop playing.
int save_version(const Database& database, const BotVersion& version, bool replaces);

/// The one of `known` that is `name`, or else that differs from it only in case or Unicode form.
std::optional<std::string> spelling_among(const std::vector<std::string>& known,
                                          std::string_view name);

/// Whether games that were played under two values of this row of `settings` compare.
bool keeps_games_comparable(std::string_view setting);

/// The `precomp_dir` of an outside bot, in the league at `folder`. Empty for a built-in one.
std::string version_precomp(const std::string& folder, const BotVersion& version);

/// Whether it is a built-in bot that plays differently in this release than when it was added.
bool is_outdated(const AnyGame& game, const BotVersion& version);

/// Reads "DIR/NAME@NUMBER", or "DIR/NAME" for the latest version, where DIR is a league. Returns
/// that version's label and a BOT string for it, or nothing if `text` has another form.
std::optional<Entrant> find_league_bot(Games games, const std::string& text);
/// The same for each active version of the league in `folder`.
std::vector<Entrant> league_field(Games games, const std::string& folder);

}  // namespace landgrab
