#include "arena/schedule/variants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "replay/position.hpp"

namespace landgrab {
namespace {

std::vector<std::string> listed_values(const Parameter& option, std::string_view list) {
  std::vector<std::string> values;
  for (const std::string_view text : split(list, ',')) {
    std::string value = option.text_of(option.parse(text));
    if (std::ranges::count(values, value) > 0) {
      throw InputError("{} lists {} twice", option.name, value);
    }
    values.push_back(std::move(value));
  }
  return values;
}

}  // namespace

Variants::Lists Variants::with_defaults(Lists lists, std::string_view defaults) {
  for (const std::string_view assignment : split(defaults, ',')) {
    if (const auto sides = split(assignment, '='); sides.size() == 2) {
      lists.emplace(sides[0], sides[1]);
    }
  }
  return lists;
}

Variants::Variants(const AnyGame& game, const Lists& lists, std::string_view defaults)
    : all_{game.options()}, defaults_(with_defaults({}, defaults)) {
  for (const Parameter& option : game.info().options) {
    defaults_.emplace(option.name, option.preset ? option.text_of(*option.preset) : "");
  }
  lists_ = defaults_;
  for (const auto& [name, list] : with_defaults(lists, defaults)) {
    const Parameter option = all_[0].parameter(name);
    std::vector<std::string> values;
    try {
      values = listed_values(option, list);
    } catch (const InputError& error) {
      throw InputError("--{}", error.what());
    }
    if (all_.size() * values.size() > max_variants) {
      throw InputError("the lists of options make more than {} combinations", max_variants);
    }
    std::vector<Settings> combined;
    for (const Settings& options : all_) {
      for (const std::string& value : values) combined.emplace_back(options).set(name, value);
    }
    all_ = std::move(combined);
    lists_[option.name] = fmt::format("{}", fmt::join(values, ","));
  }
}

Variants Variants::of_positions(Games games, const AnyGame& game, const std::string& path,
                                const Lists& given, std::string_view defaults) {
  Variants variants(game, given, defaults);
  const Lists lists = with_defaults(given, defaults);
  for (const Settings& listed : std::exchange(variants.all_, {})) {
    Position::Overrides overrides;
    for (const auto& [name, list] : lists) {
      overrides[name] = listed.parameter(name).text_of(listed.real(name));
    }
    for (const Position& position : Position::read_all(games, path, overrides)) {
      Fixture start;
      position.start(game, start);
      variants.all_.push_back(start.options);
      variants.positions_.push_back({position.path, start.position});
      variants.position_players_ = position.players;
    }
    if (variants.count() > max_variants) {
      throw InputError("the positions and lists of options make more than {} combinations",
                       max_variants);
    }
  }
  for (auto& [name, list] : variants.lists_) {
    if (lists.contains(name)) continue;
    list.clear();
    variants.defaults_[name].clear();
  }
  return variants;
}

}  // namespace landgrab
