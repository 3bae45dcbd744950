#pragma once

#include <string>
#include <vector>

#include "io/line_reader.hpp"
#include "match/any_game.hpp"

namespace landgrab {

/// Steps through a replay, holding one turn in memory at a time. A damaged replay, or one of a
/// newer version, gets an InputError that names the line.
class ReplayReader {
 public:
  /// Reads the header, which leaves the reader before turn 1. `wait` is as for a LineReader.
  ReplayReader(Games games, const std::string& path, std::function<void()> wait = {});
  ~ReplayReader();
  ReplayReader(const ReplayReader&) = delete;
  ReplayReader& operator=(const ReplayReader&) = delete;

  /// Reads the next turn. If there is no further whole turn, returns false and keeps the last one.
  bool next_turn();
  /// Reads on until `turn`. Throws InputError if the replay ends before it.
  void go_to(int turn);

  const AnyGame& game() const { return *game_; }
  const Settings& options() const { return options_; }
  const Playback& playback() const { return *playback_; }
  /// The current turn's line, or the header.
  const Json& line() const { return *line_; }
  /// Each seat's answer in the current turn.
  const std::vector<Answer>& answers() const { return answers_; }
  /// The standing after the current turn.
  const Result& result() const { return result_; }
  /// Once next_turn has returned false: whether the file stops before the game does.
  bool cut_short() const { return result_.ending.empty(); }

 private:
  bool read_line(Json& line);
  void read_header(Games games);
  void read_state(const Json& line);
  void read_turn(const Json& line);

  LineReader input_;
  const AnyGame* game_ = nullptr;
  Settings options_;
  std::unique_ptr<Playback> playback_;
  std::unique_ptr<Json> line_;
  std::vector<Answer> answers_;
  PerSeat<AnswerTotals> totals_;
  Result result_;
};

}  // namespace landgrab
