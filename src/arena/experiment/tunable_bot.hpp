#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "match/any_game.hpp"
#include "match/bot_string.hpp"
#include "stats/spsa.hpp"

namespace landgrab {

inline constexpr int max_dimensions = 100;

/// A value as a BOT string has it: to about a thousandth of its range or finer.
std::string value_text(const Dimension& dimension, double value);

/// Ranges as a database stores them: "depth=0..5@2 (whole) greed=0..1@0.5".
std::string ranges_text(const std::vector<std::string>& names,
                        const std::vector<Dimension>& dimensions);
/// The reverse. Throws InputError.
std::vector<std::pair<std::string, Dimension>> parse_ranges(std::string_view text);

/// A bot with some parameters left open: those of a built-in bot, or `{name}` in a command.
class TunableBot {
 public:
  /// Each range is "NAME=LOW..HIGH" or "NAME=LOW..HIGH@START". A command's parameter is whole if
  /// those are written as whole numbers that span more than 1, or if ":int" follows. Throws
  /// InputError.
  TunableBot(const AnyGame& game, std::string bot, const std::vector<std::string>& ranges);

  const std::vector<std::string>& names() const { return names_; }
  const std::vector<Dimension>& dimensions() const { return dimensions_; }
  Spsa::Point start() const;

  std::string text_of(std::size_t dimension, double value) const {
    return value_text(dimensions_[dimension], value);
  }
  /// The BOT string with these values.
  std::string with(const Spsa::Point& values) const;

 private:
  void add_dimension(std::string_view range);

  std::string bot_;
  std::optional<BuiltInChoice> built_in_;
  std::vector<std::string> names_;
  std::vector<Dimension> dimensions_;
};

}  // namespace landgrab
