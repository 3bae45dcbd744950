#include "replay/replay_reader.hpp"

#include <nlohmann/json.hpp>

#include <climits>

#include "core/text.hpp"
#include "io/file_kind.hpp"
#include "match/referee/custom_game.hpp"
#include "replay/replay_writer.hpp"

namespace landgrab {

ReplayReader::ReplayReader(Games games, const std::string& path, std::function<void()> wait)
    : input_(path, std::move(wait)), line_(std::make_unique<Json>()) {
  try {
    input_.located([&] { read_header(games); });
  } catch (const InputError&) {
    if (kind_of_file(path) != FileKind::position) throw;
    throw InputError("{} is a position, not a landgrab replay: play from it with --from",
                     quote(path));
  }
}

ReplayReader::~ReplayReader() = default;

bool ReplayReader::next_turn() {
  return input_.located([&] {
    Json line;
    if (!read_line(line)) return false;
    if (line.contains("result")) {
      Result result = Result::from_json(line["result"]);
      if (result.turns != result_.turns || result.players.size() != result_.players.size()) {
        throw InputError("the result is not that of the turns before it");
      }
      result_ = std::move(result);
      // Reading on also reaches gzip's checksum.
      if (input_.next()) throw InputError("there is more after the result");
      return false;
    }
    read_turn(line);
    *line_ = std::move(line);
    return true;
  });
}

void ReplayReader::go_to(int turn) {
  while (result_.turns < turn) {
    if (next_turn()) continue;
    throw InputError("turn {} is past the end: the replay {} {}", turn,
                     cut_short() ? "is cut short after" : "has", counted(result_.turns, "turn"));
  }
}

bool ReplayReader::read_line(Json& line) {
  const auto text = input_.next();
  if (!text) return false;
  try {
    line = parse_json_object(*text);
  } catch (const InputError&) {
    if (input_.ended_abruptly()) return false;
    throw;
  }
  return true;
}

void ReplayReader::read_header(Games games) {
  Json& header = *line_;
  try {
    read_line(header);
  } catch (const InputError& error) {
    throw InputError("not a landgrab replay: {}", error.what());
  }
  if (!header.contains("format") || header["format"] != replay_format) {
    throw InputError("not a landgrab replay, or cut short before its first line ends");
  }
  const int version = as_int(member(header, "version"), "version", 1, INT_MAX);
  if (version > replay_version) {
    throw InputError("the replay has version {}, and this landgrab reads up to {}: upgrade it",
                     version, replay_version);
  }
  game_ = &custom::defined_game(games, as_text(member(header, "game"), "game"));
  options_ = game_->options().set_known(member(header, "options"));
  result_.game = game_->info().name;
  result_.seed = as_int64(member(header, "seed"), "seed");
  const Json& players = as_list(member(header, "players"), "players");
  game_->check_player_count(players.size());
  for (const Json& bot : players) result_.players.emplace_back().bot = as_text(bot, "a player");
  if (header.contains("names")) {
    for (std::size_t seat = 0;
         const Json& name : as_list(header["names"], "names", players.size())) {
      result_.players[seat++].name = as_text(name, "a name");
    }
  }
  playback_ = game_->playback(options_, static_cast<int>(players.size()));
  read_state(header);
}

void ReplayReader::read_state(const Json& line) {
  playback_->apply(member(line, "state"));
  const Json& listed = as_list(member(line, "scores"), "scores", result_.players.size());
  PerSeat<Score> scores{};
  for (std::size_t seat = 0; seat < listed.size(); ++seat) {
    scores[seat] = as_int(listed[seat], "a score", 0, INT_MAX);
  }
  result_.set_scores(scores);
}

void ReplayReader::read_turn(const Json& line) {
  const int turn = result_.turns + 1;
  if (as_int64(member(line, "turn"), "turn") != turn) throw InputError("turn {} is missing", turn);
  read_state(line);
  answers_.clear();
  for (const Json& answer : as_list(member(line, "seats"), "seats", result_.players.size())) {
    const std::size_t seat = answers_.size();
    answers_.push_back(Answer::from_json(answer));
    totals_[seat].add(turn, answers_.back(), result_.players[seat]);
  }
  result_.turns = turn;
}

}  // namespace landgrab
