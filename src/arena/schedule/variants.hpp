#pragma once

#include <map>
#include <memory>
#include <string>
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
  /// Each list is an option's name and its values, as in "50,100". Throws InputError.
  explicit Variants(const AnyGame& game, const std::map<std::string, std::string>& lists = {});

  /// Each position at `path` (a file or a folder), with each combination of the listed values in
  /// place of the position's own. Throws InputError.
  static Variants of_positions(Games games, const AnyGame& game, const std::string& path,
                               const std::map<std::string, std::string>& lists = {});

  int count() const { return static_cast<int>(all_.size()); }
  const std::vector<Settings>& all() const { return all_; }
  /// Each option's list, in a standard spelling.
  const std::map<std::string, std::string>& lists() const { return lists_; }
  /// One for each variant, or none.
  const std::vector<StartPosition>& positions() const { return positions_; }
  /// The number of players that the positions are for, or 0.
  int position_players() const { return position_players_; }

 private:
  std::vector<Settings> all_;
  std::map<std::string, std::string> lists_;
  std::vector<StartPosition> positions_;
  int position_players_ = 0;
};

}  // namespace landgrab
