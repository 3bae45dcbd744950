#include "support/recorded.hpp"

#include <nlohmann/json.hpp>

#include <cstdlib>

#include "bttc/record.hpp"
#include "io/line_reader.hpp"

namespace landgrab::recorded {

std::filesystem::path folder() {
  const char* chosen = std::getenv("LANDGRAB_DATA");
  return chosen != nullptr ? chosen : LANDGRAB_SOURCE_DIR "/../shared/data";
}

bool available() { return std::filesystem::is_directory(folder()); }

std::vector<std::filesystem::path> all_folders() {
  std::vector<std::filesystem::path> folders{LANDGRAB_SOURCE_DIR "/tests/data/games"};
  if (available()) folders.push_back(absolute(folder()));
  return folders;
}

std::vector<Json> read(const std::filesystem::path& file) {
  LineReader reader(folder() / file);
  std::vector<Json> lines;
  while (const auto line = reader.next()) lines.push_back(parse_json_object(*line));
  return lines;
}

voronoi::Armies armies_of(const Json& position) {
  voronoi::Armies armies;
  for (int seat = 0; seat < max_seats; ++seat) {
    int id = 0;
    for (const Json& unit : position["units"][seat])
      armies[seat].push_back({++id, unit[0], unit[1]});
  }
  return armies;
}

BttcGame bttc_game(const std::vector<Json>& lines) {
  BttcGame game;
  for (const Json& cell : lines[0]["start"]) game.starts.push_back(bttc::cell_from(cell));
  for (const Json& line : std::span(lines).subspan(1)) {
    auto& orders = game.rounds.emplace_back();
    for (std::size_t seat = 0; seat < game.starts.size(); ++seat) {
      if (line["orders"][seat].is_null()) continue;
      std::string_view text = as_text(line["orders"][seat], "an order");
      orders[seat] = bttc::take_order(text);
    }
  }
  return game;
}

}  // namespace landgrab::recorded
