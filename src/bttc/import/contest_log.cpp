#include "bttc/import/contest_log.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "bttc/start.hpp"
#include "bttc/state.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

/// More than the longest game has.
constexpr std::size_t max_log_frames = 2000;
constexpr std::size_t max_stderr_bytes_per_frame = std::size_t{256} << 10;
/// No answer, and no line of the referee's, is longer.
constexpr std::size_t max_statement_bytes = 1000;

/// A line of the referee's, in which phrases are found in any letter case.
class Statement {
 public:
  explicit Statement(std::string_view line)
      : line_(clipped(trimmed(line), max_statement_bytes)), lowered_(line_) {
    std::ranges::transform(lowered_, lowered_.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
  }

  bool says(std::string_view phrase) const { return lowered_.find(phrase) != std::string::npos; }

  /// The whole number after the last `phrase`. A player's name, which comes first, may be anything.
  std::optional<int> number_after(std::string_view phrase) const {
    const std::size_t found = lowered_.rfind(phrase);
    if (found == std::string::npos) return std::nullopt;
    const std::string_view rest = trimmed(line_.substr(found + phrase.size()));
    const auto number = parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
    if (!number || !std::in_range<int>(*number)) return std::nullopt;
    return static_cast<int>(*number);
  }

  std::string_view before(std::string_view phrase) const {
    return trimmed(line_.substr(0, lowered_.rfind(phrase)));
  }

  /// Without the markers that colour it on the site, as in "¤RED¤text§RED§".
  std::string plain() const {
    std::string text(line_);
    for (const std::string_view marker : {"¤RED¤", "§RED§", "¤GREEN¤", "§GREEN§"}) {
      if (const std::size_t at = text.find(marker); at != std::string::npos) {
        text.erase(at, marker.size());
      }
    }
    return text;
  }

 private:
  std::string_view line_;
  std::string lowered_;
};

/// Adds what a line of the referee's says to the last frame. Other lines are ignored.
void read_statement(std::string_view line, int place, ContestLog& log) {
  const Statement statement(line);
  LogFrame& frame = log.frames.back();
  if (statement.says("invalid input") || statement.says("no remaining back in time")) {
    frame.foul = statement.plain();
  } else if (statement.says("timeout: the program")) {
    frame.timed_out = true;
  } else if (const auto x = statement.number_after(" cell ")) {
    if (const auto y = statement.number_after(",")) frame.cell = Stated<Cell>{{*x, *y}, place};
    frame.moved = statement.says(" moved to cell ");
  } else if (const auto back = statement.number_after("wanted to go back in time")) {
    frame.back = back;
  } else if (const auto score = statement.number_after(" score:")) {
    if (frame.scores.size() == max_seats) {
      throw InputError("a summary has more than {} scores", max_seats);
    }
    frame.scores.push_back({*score, place});
    log.players.resize(std::max(log.players.size(), frame.scores.size()));
    log.players[frame.scores.size() - 1] = statement.before(" score:");
  } else if (statement.says("ended prematurely") || statement.says("max rounds reached")) {
    frame.ending = Stated<std::string>{statement.plain(), place};
  } else if (statement.says("game round:")) {
    // After a BACK the line goes on: "Game went back in time 5 rounds. Next game round: 7".
    const auto round = Statement(statement.before("next game round")).number_after("game round:");
    if (round) frame.round = Stated<int>{*round, place};
  }
}

LogFrame& add_frame(ContestLog& log, int place) {
  if (log.frames.size() == max_log_frames) {
    throw InputError("the log has more than {} frames, which no game has", max_log_frames);
  }
  return log.frames.emplace_back(LogFrame{place});
}

void add_standard_error(LogFrame& frame, std::string_view text) {
  frame.standard_error += clipped(text, max_stderr_bytes_per_frame - frame.standard_error.size());
}

/// The value under a chain of keys, or null if one is missing.
const Json* find_nested(const Json& object, std::initializer_list<const char*> keys) {
  const Json* value = &object;
  for (const char* key : keys) {
    if (!value->contains(key) || (*value)[key].is_null()) return nullptr;
    value = &(*value)[key];
  }
  return value;
}

std::string_view text_under(const Json& object, const char* key) {
  const Json* value = find_nested(object, {key});
  return value == nullptr ? std::string_view() : as_text(*value, key);
}

/// Removes the first line from `text` and returns it.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

void read_json_frame(const Json& given, int place, ContestLog& log) {
  LogFrame& frame = add_frame(log, place);
  if (std::string_view output = text_under(given, "stdout"); !output.empty()) {
    frame.answer = clipped(trimmed(take_line(output)), max_statement_bytes);
  }
  add_standard_error(frame, text_under(given, "stderr"));
  for (const char* key : {"gameInformation", "summary"}) {
    for (std::string_view text = text_under(given, key); !text.empty();) {
      read_statement(take_line(text), place, log);
    }
  }
}

/// The referee calls the players $0, $1 and so on, and the site puts in the names.
void name_players(const Json& game, std::vector<std::string>& players) {
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    if (players[seat].starts_with('$')) players[seat] = fmt::format("seat {}", seat);
  }
  const Json* agents = find_nested(game, {"agents"});
  if (agents == nullptr) return;
  for (const Json& agent : as_list(*agents, "\"agents\"")) {
    const auto seat =
        static_cast<std::size_t>(as_int(member(agent, "index"), "an index", 0, max_seats - 1));
    const Json* name = find_nested(agent, {"codingamer", "pseudo"});
    if (name == nullptr) name = find_nested(agent, {"arenaboss", "nickname"});
    if (name == nullptr || seat >= players.size()) continue;
    players[seat] = clipped(as_text(*name, "a name"), max_statement_bytes);
  }
}

}  // namespace

ContestLog ContestLog::from_json(const Json& replay) {
  const Json* game = &replay;
  for (const char* wrapper : {"success", "gameResult"}) {
    if (const Json* inner = find_nested(*game, {wrapper})) game = inner;
  }
  if (!game->contains("frames")) {
    throw InputError("not a replay from CodinGame: the JSON has no \"frames\"");
  }
  ContestLog log{"frame"};
  for (int place = 0; const Json& frame : as_list((*game)["frames"], "\"frames\"")) {
    try {
      read_json_frame(frame, place, log);
    } catch (const InputError& error) {
      throw InputError("frame {}: {}", place, error.what());
    }
    ++place;
  }
  name_players(*game, log.players);
  for (std::string_view settings = text_under(*game, "refereeInput"); !settings.empty();) {
    constexpr std::string_view key = "positions=";
    const std::string_view line = take_line(settings);
    if (!line.starts_with(key)) continue;
    log.starts = unpack_starts(start_cells_notation.parse(line.substr(key.size())).value_or(0));
  }
  return log;
}

void ConsoleParser::add_line(std::string_view line, int number) {
  static constexpr std::array<std::string_view, 3> headings{
      "Standard Error Stream:", "Standard Output Stream:", "Game information:"};
  for (std::size_t index = 0; index < headings.size(); ++index) {
    if (!equal_ignoring_case(trimmed(line), headings[index])) continue;
    start_section(static_cast<Section>(index), number);
    return;
  }
  // Lines above the first heading are the rest of a frame whose top was not copied.
  if (log_.frames.empty()) return;
  LogFrame& frame = log_.frames.back();
  if (section_ == Section::standard_error) {
    add_standard_error(frame, line);
    add_standard_error(frame, "\n");
  } else if (section_ == Section::information) {
    read_statement(line, number, log_);
  } else if (!frame.answer) {
    frame.answer = clipped(trimmed(line), max_statement_bytes);
  }
}

void ConsoleParser::start_section(Section section, int number) {
  if (section <= std::exchange(section_, section)) add_frame(log_, number);
}

}  // namespace landgrab::bttc
