#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "match/any_game.hpp"

namespace landgrab {

inline constexpr int max_variants = 1000;

/// The position that a variant's games start from.
struct StartPosition {
  std::string path;
  std::shared_ptr<const Json> board;
};

/// The variants of a run: every combination of the values that are listed for the game's options.
class Variants {
 public:
  /// For some options, the values to combine, as in "50,100".
  using Lists = std::map<std::string, std::string>;

  /// `defaults` replace those of the game, and are written "name=value,name=value". Throws
  /// InputError.
  explicit Variants(const AnyGame& game, const Lists& lists = {}, std::string_view defaults = "");

  /// `lists`, and each of `defaults` that it lacks.
  static Lists with_defaults(Lists lists, std::string_view defaults);

  /// Each position at `path` (a file or a folder), with each combination of the listed values in
  /// place of the position's own. Throws InputError.
  static Variants of_positions(Games games, const AnyGame& game, const std::string& path,
                               const Lists& given = {}, std::string_view defaults = "");

  int count() const { return static_cast<int>(all_.size()); }
  const std::vector<Settings>& all() const { return all_; }
  /// Each option's list, in a standard spelling.
  const Lists& lists() const { return lists_; }
  /// What `lists` would hold for an option if the user had given none.
  const std::string& default_list(const std::string& name) const { return defaults_.at(name); }
  /// One for each variant, or none.
  const std::vector<StartPosition>& positions() const { return positions_; }
  /// The number of players that the positions are for, or 0.
  int position_players() const { return position_players_; }

 private:
  std::vector<Settings> all_;
  Lists lists_;
  Lists defaults_;
  std::vector<StartPosition> positions_;
  int position_players_ = 0;
};

}  // namespace landgrab
