#include "serve/file_summary.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <string_view>

#include "arena/store/run_reader.hpp"
#include "arena/store/schema.hpp"
#include "core/text.hpp"
#include "io/file_kind.hpp"
#include "io/line_reader.hpp"
#include "league/league.hpp"
#include "results/pairing.hpp"

namespace landgrab::serve {
namespace {

bool has_our_application_id(const std::string& database) {
  constexpr int offset_in_sqlite_header = 68;
  std::string id(4, '\0');
  std::ifstream(database, std::ios::binary).seekg(offset_in_sqlite_header).read(id.data(), 4);
  return id == "land";
}

void summarise_replay(const std::string& path, Json& summary) {
  summary["kind"] = "replay";
  LineReader input(path);
  const Json header = parse_json_object(input.next().value_or(""));
  summary["game"] = as_text(member(header, "game"), "game");
  for (const Json& bot : as_list(member(header, "players"), "players")) {
    summary["players"].push_back(as_text(bot, "a player"));
  }
  if (header.contains("names")) {
    for (std::size_t seat = 0;
         const Json& name : as_list(header["names"], "names", summary["players"].size())) {
      if (!as_text(name, "a name").empty()) summary["players"][seat] = name;
      ++seat;
    }
  }
  summary["seed"] = std::to_string(as_int64(member(header, "seed"), "seed"));
}

/// The position need not be valid: the page that opens it may be able to repair it.
void summarise_position(Games games, const std::string& path, Json& summary) {
  summary["kind"] = "position";
  LineReader input(path);
  std::string text;
  while (const auto line = input.next()) {
    if (text.append(*line).size() > LineReader::max_line_bytes) return;
  }
  const Json position = parse_json_object(text);
  for (const auto& [key, value] : position.items()) {
    if (!equal_ignoring_case(key, "game")) continue;
    summary["game"] = find_game(games, as_text(value, "game")).info().name;
  }
}

void summarise_database(Games games, const std::string& path, Json& summary) {
  summary["kind"] = "tournament";
  const RunReader reader(games, path);
  summary["game"] = reader.game().info().name;
  if (std::filesystem::path(path).filename() == league_database_name) {
    summary["kind"] = "league";
    summary["games"] = reader.count();
    for (const BotVersion& version :
         League(games, std::filesystem::path(path).parent_path()).versions()) {
      if (version.state == BotVersion::State::active) summary["players"].push_back(version.label());
    }
    return;
  }
  summary["command"] = reader.setting("command");
  summary["games"] = reader.count();
  for (const Entrant& entrant : reader.entrants()) {
    // A tuning has an entrant for each set of parameters that it tried.
    if (summary["players"].size() == max_entrants) break;
    summary["players"].push_back(entrant.label);
  }
}

}  // namespace

Json summary_of(Games games, const std::string& path) {
  const auto kind = kind_of_file(path);
  Json summary;
  try {
    if (kind == FileKind::replay) summarise_replay(path, summary);
    if (kind == FileKind::position) summarise_position(games, path, summary);
    if (kind == FileKind::database && has_our_application_id(path)) {
      summarise_database(games, path, summary);
    }
  } catch (const std::runtime_error&) {
    // The file stays in the list, and opening it says what is wrong.
  }
  return summary;
}

void add_replay_result(const std::string& path, Json& summary) {
  if (std::error_code error;
      std::filesystem::file_size(path, error) > max_summarised_replay_bytes) {
    return;
  }
  try {
    LineReader input(path);
    std::string last;
    // A small gzip file can unpack to gigabytes.
    for (std::uintmax_t bytes = 0; const auto line = input.next();) {
      if ((bytes += line->size()) > 4 * max_summarised_replay_bytes) return;
      last = *line;
    }
    const Json line = input.broke_off() ? Json() : parse_json_object(last);
    if (line.contains("result")) {
      add_result(Result::from_json(line["result"]), summary);
    } else {
      summary["cut_short"] = true;
    }
  } catch (const InputError&) {
    // As in summary_of.
  }
}

void add_result(const Result& result, Json& summary) {
  for (const PlayerResult& player : result.players) {
    summary["scores"].push_back(player.score);
    summary["ranks"].push_back(player.rank);
  }
}

}  // namespace landgrab::serve
