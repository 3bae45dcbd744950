#pragma once

#include <string>
#include <vector>

#include "io/line_reader.hpp"
#include "match/any_game.hpp"

namespace landgrab {

/// Steps through a replay, holding one turn at a time. Whatever is damaged, or of a newer version,
/// gets an InputError that says so.
class ReplayReader {
 public:
  /// Opens it at the start of the game, before turn 1. `wait` is as for a LineReader.
  ReplayReader(Games games, const std::string& path, std::function<void()> wait = {});
  ~ReplayReader();
  ReplayReader(const ReplayReader&) = delete;
  ReplayReader& operator=(const ReplayReader&) = delete;

  /// Moves on a turn. Returns false, and stays, when there is no further whole turn.
  bool next_turn();
  /// Moves on to that turn. Throws InputError if there is none.
  void go_to(int turn);

  const AnyGame& game() const { return *game_; }
  const Settings& options() const { return options_; }
  const Playback& playback() const { return *playback_; }
  /// The current turn's line, or the header.
  const Json& line() const { return *line_; }
  /// The current turn's.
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
