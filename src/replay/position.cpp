#include "replay/position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <climits>
#include <filesystem>

#include "core/text.hpp"
#include "io/atomic_file.hpp"

namespace landgrab {
namespace {

/// A list of lists, objects or strings gets a line for each item.
std::string laid_out(const Json& value, int depth) {
  const auto needs_a_line = [](const Json& item) {
    return item.is_structured() || item.is_string();
  };
  if (!value.is_array() || std::ranges::none_of(value, needs_a_line)) return to_line(value);
  std::vector<std::string> lines;
  const std::string margin(2 * static_cast<std::size_t>(depth), ' ');
  for (const Json& item : value) lines.push_back(margin + "  " + laid_out(item, depth + 1));
  return fmt::format("[\n{}\n{}]", fmt::join(lines, ",\n"), margin);
}

Json with_lower_case_keys(const Json& object) {
  if (object.is_array()) {
    Json list = Json::array();
    for (const Json& item : object) list.push_back(with_lower_case_keys(item));
    return list;
  }
  if (!object.is_object()) return object;
  Json lowered = Json::object();
  for (const auto& [key, value] : object.items()) {
    std::string name = key;
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    if (lowered.contains(name)) throw InputError("the key {} is there twice", quote(name));
    lowered[name] = with_lower_case_keys(value);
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

/// Refuses another kind of file before all of it is read.
void check_first_line(std::string_view line) {
  if (line.starts_with(R"({"format":"landgrab-replay")")) {
    throw InputError(
        "this is a replay: `landgrab replay FILE --turn N --position OUT` saves a turn of it as a "
        "position");
  }
  if (!line.starts_with('{')) {
    throw InputError("not a position: a position is a JSON object, and this starts with {}",
                     quote(clipped(line, 40)));
  }
}

void read_scores(const Json& object, Position& position) {
  const std::vector<Score> on_board = position.playback->position_scores();
  position.players =
      on_board.empty() ? position.game->info().max_players : static_cast<int>(on_board.size());
  std::ranges::copy(on_board, position.scores.begin());
  if (!object.contains("scores")) return;
  const Json& listed = as_list(object["scores"], "\"scores\"", position.players);
  for (int seat = 0; seat < position.players; ++seat) {
    position.scores[seat] = as_int(listed[seat], "a score", 0, INT_MAX);
    if (on_board.empty() || on_board[seat] == position.scores[seat]) continue;
    throw InputError(R"(seat {} has {} on the board, but "scores" says {}: leave "scores" out)",
                     seat, on_board[seat], position.scores[seat]);
  }
}

std::vector<std::string> position_files_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (is_hidden || extension_of(entry.path()) != ".json") continue;
    files.push_back(entry.path());
    if (files.size() > max_positions) {
      throw InputError("{} holds more than {} positions", quote(folder), max_positions);
    }
  }
  if (error) throw InputError("cannot read {}: {}", quote(folder), error.message());
  if (files.empty()) throw InputError("{} holds no position: it has no .json file", quote(folder));
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<Position> Position::read_all(Games games, const std::string& path,
                                         const Overrides& overrides) {
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(path, ignored);
  std::vector<Position> positions;
  for (const std::string& file : is_folder ? position_files_in(path) : std::vector{path}) {
    positions.push_back(read(games, file, overrides));
    const Position& first = positions.front();
    const Position& last = positions.back();
    if (last.game == first.game && last.players == first.players) continue;
    throw InputError("{} is {} for {} players, but {} is {} for {}: keep them in separate folders",
                     quote(first.path), first.game->info().name, first.players, quote(file),
                     last.game->info().name, last.players);
  }
  return positions;
}

Position Position::read(Games games, const std::string& path, const Overrides& overrides) {
  LineReader input(path);
  std::string text;
  input.located([&] {
    for (std::int64_t lines = 1; const auto line = input.next(); lines = input.line_number()) {
      if (text.empty()) check_first_line(*line);
      // With the blank lines, so that an error names the right one.
      text.append(input.line_number() - lines, '\n').append(*line);
      if (text.size() > LineReader::max_line_bytes) {
        throw InputError("too large for a position: the limit is {} MiB",
                         LineReader::max_line_bytes >> 20);
      }
    }
  });
  try {
    if (text.empty()) throw InputError("it is empty");
    Position position = from_json(games, parse_json_object(text), overrides);
    position.path = path;
    return position;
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
    if (found == overrides.end()) continue;
    if (std::ranges::count(game.info().start_options, option.name) > 0) {
      throw InputError("a position places the pieces itself, so --{} cannot be used with it",
                       option.name);
    }
    position.options.set(option.name, found->second);
  }
  position.playback = game.playback(position.options, game.info().max_players);
  position.playback->set_up(object);
  check_keys(object, position.playback->position());
  read_scores(object, position);
  object["options"] = position.options.to_json();
  position.board = std::make_shared<Json>(std::move(object));
  return position;
}

Position Position::of(Games games, const ReplayReader& replay) {
  Json object{{"format", position_format},
              {"version", position_version},
              {"game", replay.game().info().name},
              {"options", replay.options().to_json()}};
  for (const std::string_view name : replay.game().info().start_options) {
    object["options"].erase(std::string(name));
  }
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
