// Reads CodinGame's record of a game: the text of its console, or its replay JSON. Both are a
// sequence of frames, with one frame for each answer of each player.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.hpp"
#include "core/seats.hpp"

namespace landgrab::bttc {

/// Something that the log states, with the number of its line, or in JSON of its frame.
template <class Value>
struct Stated {
  Value value{};
  int place = 0;
};

struct LogFrame {
  int place = 0;
  /// The first line of the player's standard output.
  std::optional<std::string> answer;
  std::string standard_error;

  // What the referee says of the player's answer.
  std::optional<Stated<Cell>> cell;
  bool moved = false;
  std::optional<int> back;
  bool timed_out = false;
  /// The referee's words for an answer that it refused.
  std::optional<std::string> foul;

  // The summary, which only the last frame of a round has.
  std::optional<Stated<int>> round;
  std::vector<Stated<int>> scores;
  std::optional<Stated<std::string>> ending;
};

struct ContestLog {
  /// Throws InputError.
  static ContestLog from_json(const Json& replay);

  /// "line" or "frame": what a place counts.
  std::string_view place_name = "line";
  std::vector<std::string> players;
  /// Empty unless the log gives the start cells.
  std::vector<Cell> starts;
  std::vector<LogFrame> frames;
};

/// Builds a ContestLog from the lines of the console.
class ConsoleParser {
 public:
  /// Throws InputError if the log has more frames than a game can have.
  void add_line(std::string_view line, int number);

  const ContestLog& log() const { return log_; }

 private:
  /// In the order in which they come in a frame.
  enum class Section { standard_error, standard_output, information };

  void start_section(Section section, int number);

  ContestLog log_;
  /// A log whose top is missing may begin in any section.
  Section section_ = Section::information;
};

}  // namespace landgrab::bttc
