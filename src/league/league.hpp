// A league's folder, and the versions that it holds. docs/league.md describes the format.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/run/run_options.hpp"
#include "results/league_report.hpp"

namespace landgrab {

inline constexpr int league_format_version = 1;

bool is_league(const std::string& folder);

/// Throws InputError unless `name` can name a bot or a team. It also has to name a folder.
void check_league_name(std::string_view what, const std::string& name);

/// Each call opens the database for itself, so any thread or process may make one at any time, also
/// while the league is running. Each throws InputError.
class League {
 public:
  /// Makes a league in a folder that is new or empty. `listed` has the game's options that were
  /// given, as for Variants. Of `options`, the seed, the launch and the replays are kept.
  static void create(const std::string& folder, RunOptions options,
                     const std::map<std::string, std::string>& listed,
                     std::vector<int> player_counts);

  League(Games games, const std::string& folder);

  /// An absolute path.
  const std::string& folder() const { return options_.home; }
  const AnyGame& game() const { return *options_.game; }
  /// With these, a GameRunner plays into the league's database.
  const RunOptions& options() const { return options_; }
  static RunSpec spec() { return {"league", {}, {}}; }
  const std::vector<int>& player_counts() const { return player_counts_; }
  /// The game's options that were given when the league was made.
  const std::map<std::string, std::string>& listed_options() const { return listed_; }

  /// By entrant.
  std::vector<BotVersion> versions() const;
  /// The version "NAME@NUMBER", or all versions of "NAME". There is at least one.
  std::vector<BotVersion> find(const std::string& text) const;

  /// Adds a version, or updates the team and state of one that exists. With `replaces`, the other
  /// active versions of its name stop playing.
  void save(const BotVersion& version, bool replaces) const;
  /// Retires the versions that `find` gives, and returns those of them that were active.
  std::vector<BotVersion> retire(const std::string& text) const;
  /// Makes the active versions the anchors, unless a game has been played already.
  void choose_anchors() const;

  /// For each file or folder of the inbox, the stamp that it had when it was last examined.
  std::map<std::string, std::string> submission_stamps() const;
  /// `refusal` is empty if the submission was accepted.
  void note_submission(const std::string& file, const std::string& stamp, const std::string& name,
                       const std::string& refusal) const;
  std::vector<LeagueRefusal> refusals() const;

 private:
  League(Games games, const std::string& folder, std::map<std::string, std::string> settings);

  RunOptions options_;
  std::vector<int> player_counts_;
  std::map<std::string, std::string> listed_;
};

/// Reads "DIR/NAME@NUMBER", or "DIR/NAME" for the latest version, where DIR is a league. Returns
/// that version's label and a BOT string for it, or nothing if `text` has another form.
std::optional<Entrant> find_league_bot(Games games, const std::string& text);

}  // namespace landgrab
