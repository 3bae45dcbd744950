#include "arena/experiment/tunable_bot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

constexpr std::string_view whole_mark = " (whole)";

/// The parts of "NAME=LOW..HIGH@START".
struct RangeText {
  explicit RangeText(std::string_view text) : marked_whole(text.ends_with(":int")) {
    if (marked_whole) text = text.substr(0, text.rfind(':'));
    const std::size_t equals = text.find('=');
    const std::size_t dots = text.find("..", equals);
    if (equals == 0 || dots == std::string_view::npos) throw InputError("write NAME=LOW..HIGH");
    const std::size_t at = std::min(text.find('@', dots), text.size());
    name = trimmed(text.substr(0, equals));
    low = trimmed(text.substr(equals + 1, dots - equals - 1));
    high = trimmed(text.substr(dots + 2, at - dots - 2));
    if (at < text.size()) start = trimmed(text.substr(at + 1));
  }

  /// Whoever writes 0..1 means a fraction, and not a choice of two integers.
  bool is_whole() const {
    return marked_whole ||
           (parse_integer(low) && parse_integer(high) && parse_integer(start.value_or("0")) &&
            *parse_real(high) - *parse_real(low) > 1);
  }

  bool marked_whole;
  std::string name;
  std::string_view low;
  std::string_view high;
  std::optional<std::string_view> start;
};

}  // namespace

std::string value_text(const Dimension& dimension, double value) {
  const auto& [low, high, start, whole] = dimension;
  if (whole) return std::to_string(std::llround(value));
  const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(high - low))));
  const double rounded = parse_real(fmt::format("{:.{}f}", value, decimals)).value_or(value);
  // Adding zero turns -0 into 0.
  return fmt::format("{}", (value == start ? start : std::clamp(rounded, low, high)) + 0.0);
}

std::string ranges_text(const std::vector<std::string>& names,
                        const std::vector<Dimension>& dimensions) {
  std::string text;
  for (std::size_t index = 0; const auto& [low, high, start, whole] : dimensions) {
    text += fmt::format("{}{}={}..{}@{}{}", text.empty() ? "" : " ", names[index++], low, high,
                        start, whole ? whole_mark : "");
  }
  return text;
}

std::vector<std::pair<std::string, Dimension>> parse_ranges(std::string_view text) {
  const auto number = [](std::string_view digits) {
    return Parameter::real("a range", std::nullopt, -1e15, 1e15, "").parse(digits);
  };
  std::vector<std::pair<std::string, Dimension>> ranges;
  while (!text.empty() || ranges.empty()) {
    // A name may hold blanks, but what follows it cannot.
    const std::size_t end = std::min(text.find(' ', text.find('=')), text.size());
    const RangeText range(text.substr(0, end));
    text.remove_prefix(end);
    const Dimension dimension{number(range.low), number(range.high),
                              number(range.start.value_or("")), text.starts_with(whole_mark)};
    if (dimension.whole) text.remove_prefix(whole_mark.size());
    if (dimension.low >= dimension.high || ranges.size() == max_dimensions) {
      throw InputError("{} is no range that was tuned", quote(range.name));
    }
    ranges.emplace_back(range.name, dimension);
  }
  return ranges;
}

TunableBot::TunableBot(const AnyGame& game, std::string bot, const std::vector<std::string>& ranges)
    : bot_(std::move(bot)), built_in_(find_built_in(game.bots(), bot_)) {
  if (ranges.empty() || ranges.size() > max_dimensions) {
    throw InputError("give --param NAME=LOW..HIGH for 1 to {} parameters", max_dimensions);
  }
  for (const std::string& range : ranges) {
    try {
      add_dimension(range);
    } catch (const InputError& error) {
      throw InputError("--param {}: {}", quote(range), error.what());
    }
  }
}

void TunableBot::add_dimension(std::string_view range) {
  const RangeText text(range);
  Parameter parameter = Parameter::real(text.name, std::nullopt, -1e15, 1e15, "");
  std::optional<double> present;
  if (built_in_) {
    parameter = built_in_->settings.parameter(text.name);
    present = built_in_->settings.find(text.name);
  } else if (bot_.find('{' + text.name + '}') == std::string::npos) {
    throw InputError("{} is no built-in bot, and has no {{{}}} to replace", quote(bot_), text.name);
  }
  if (parameter.kind == Parameter::Kind::choice) throw InputError("a choice cannot be tuned");
  if (parameter.kind == Parameter::Kind::real &&
      (built_in_ ? text.marked_whole : text.is_whole())) {
    parameter.kind = Parameter::Kind::integer;
  }
  if (std::ranges::count(names_, parameter.name) > 0) throw InputError("it is given twice");

  Dimension dimension{parameter.parse(text.low), parameter.parse(text.high), 0,
                      parameter.kind == Parameter::Kind::integer};
  if (dimension.low >= dimension.high) throw InputError("LOW must be below HIGH");
  parameter.low = dimension.low;
  parameter.high = dimension.high;
  const double middle = (dimension.low + dimension.high) / 2;
  dimension.start =
      text.start ? parameter.parse(*text.start)
                 : std::clamp(present.value_or(dimension.whole ? std::floor(middle) : middle),
                              dimension.low, dimension.high);
  names_.push_back(parameter.name);
  dimensions_.push_back(dimension);
}

Spsa::Point TunableBot::start() const {
  Spsa::Point values;
  for (const Dimension& dimension : dimensions_) values.push_back(dimension.start);
  return values;
}

std::string TunableBot::with(const Spsa::Point& values) const {
  if (!built_in_) {
    std::string command = bot_;
    for (std::size_t dimension = 0; dimension < dimensions_.size(); ++dimension) {
      const std::string mark = '{' + names_[dimension] + '}';
      for (std::size_t at = 0; (at = command.find(mark, at)) != std::string::npos;) {
        command.replace(at, mark.size(), text_of(dimension, values[dimension]));
      }
    }
    return command;
  }
  std::string text = std::string(trimmed(split(bot_, ':')[0])) + ':';
  for (const auto& [name, value] : built_in_->settings.changes()) {
    if (std::ranges::count(names_, name) == 0) text += fmt::format("{}={},", name, value);
  }
  for (std::size_t dimension = 0; dimension < dimensions_.size(); ++dimension) {
    text += fmt::format("{}={},", names_[dimension], text_of(dimension, values[dimension]));
  }
  text.pop_back();
  return text;
}

}  // namespace landgrab
