#pragma once

#include <map>
#include <string>
#include <vector>

#include "match/any_game.hpp"

namespace landgrab {

inline constexpr int max_variants = 1000;

/// Every combination of the values listed for a game's options.
class Variants {
 public:
  /// Each list is an option's name and its values, as in "50,100". Throws InputError.
  explicit Variants(const AnyGame& game, const std::map<std::string, std::string>& lists = {});

  int count() const { return static_cast<int>(all_.size()); }
  const std::vector<Settings>& all() const { return all_; }
  /// Each option's list, spelled the same however it was typed.
  const std::map<std::string, std::string>& lists() const { return lists_; }

 private:
  std::vector<Settings> all_;
  std::map<std::string, std::string> lists_;
};

}  // namespace landgrab
