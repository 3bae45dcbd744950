#include "replay/position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <climits>

#include "core/text.hpp"

namespace landgrab {
namespace {

/// A list of lists gets a line for each.
std::string laid_out(const Json& value, int depth) {
  if (!value.is_array() || value.empty() || !value[0].is_array()) return to_line(value);
  std::vector<std::string> lines;
  const std::string margin(2 * static_cast<std::size_t>(depth), ' ');
  for (const Json& item : value) lines.push_back(margin + "  " + laid_out(item, depth + 1));
  return fmt::format("[\n{}\n{}]", fmt::join(lines, ",\n"), margin);
}

Json with_lower_case_keys(const Json& object) {
  Json lowered = Json::object();
  if (!object.is_object()) return lowered;
  for (const auto& [key, value] : object.items()) {
    std::string name = key;
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    if (lowered.contains(name)) throw InputError("the key {} is there twice", quote(name));
    lowered[name] = value;
  }
  return lowered;
}

/// Some keys may be left out, so a misspelt one would go unnoticed.
void check_keys(const Json& object, const Json& own_keys) {
  std::vector<std::string> known{"format", "version", "game", "options", "scores"};
  for (const auto& entry : own_keys.items()) known.push_back(entry.key());
  for (const auto& entry : object.items()) {
    if (std::ranges::count(known, entry.key()) > 0) continue;
    throw InputError("unknown key {}: a position has {}", quote(entry.key()),
                     fmt::join(known, ", "));
  }
}

}  // namespace

Position Position::read(Games games, const std::string& path, const Overrides& overrides) {
  LineReader input(path);
  std::string text;
  input.located([&] {
    for (std::int64_t lines = 1; const auto line = input.next(); lines = input.line_number()) {
      // With the blank lines, so that an error names the right one.
      text.append(input.line_number() - lines, '\n').append(*line);
      if (text.size() > LineReader::max_line_bytes) {
        throw InputError("too large for a position: the limit is {} MiB",
                         LineReader::max_line_bytes >> 20);
      }
      if (line->starts_with(R"({"format":"landgrab-replay")")) {
        throw InputError("this is a replay: `landgrab serve` saves any of its turns as a position");
      }
    }
  });
  try {
    if (text.empty()) throw InputError("it is empty");
    return from_json(games, parse_json_object(text), overrides);
  } catch (const InputError& error) {
    throw InputError("{}: {}", printable(path), error.what());
  }
}

Position Position::from_json(Games games, const Json& given, const Overrides& overrides) {
  Json object = with_lower_case_keys(given);
  if (!object.contains("format") ||
      !equal_ignoring_case(as_text(object["format"], "format"), position_format)) {
    throw InputError(R"(not a position: its "format" must be "{}")", position_format);
  }
  const int version = as_int(member(object, "version"), "version", 1, INT_MAX);
  if (version > position_version) {
    throw InputError("the position has version {}, and this landgrab reads up to {}: upgrade it",
                     version, position_version);
  }
  const AnyGame& game = find_game(games, as_text(member(object, "game"), "game"));
  Position position{&game, game.options()};
  if (object.contains("options")) position.options.set_all(object["options"]);
  for (const Parameter& option : game.info().options) {
    const auto found = overrides.find(option.name);
    if (found != overrides.end()) position.options.set(option.name, found->second);
  }
  position.playback = game.playback(position.options, game.info().max_players);
  position.playback->set_up(object);
  check_keys(object, position.playback->position());
  object["options"] = position.options.to_json();
  position.board = std::make_shared<Json>(std::move(object));
  return position;
}

Position Position::of(Games games, const ReplayReader& replay) {
  Json object{{"format", position_format},
              {"version", position_version},
              {"game", replay.game().info().name},
              {"options", replay.options().to_json()}};
  for (const PlayerResult& player : replay.result().players) {
    object["scores"].push_back(player.score);
  }
  object.update(replay.playback().position());
  return from_json(games, object);
}

void Position::start(const AnyGame& wanted, Fixture& fixture) const {
  if (game != &wanted) {
    throw InputError("the position is of {}, not of {}", game->info().name, wanted.info().name);
  }
  fixture.options = options;
  fixture.position = board;
}

std::string Position::text() const {
  std::vector<std::string> lines;
  for (const auto& [key, value] : board->items()) {
    lines.push_back(fmt::format("  {}: {}", to_line(key), laid_out(value, 1)));
  }
  return fmt::format("{{\n{}\n}}\n", fmt::join(lines, ",\n"));
}

}  // namespace landgrab
