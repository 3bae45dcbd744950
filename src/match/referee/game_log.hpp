#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "match/fixture.hpp"
#include "match/spectator.hpp"

namespace landgrab::custom {

/// The text that passes during a game. Spectators get it turn by turn in place of a board, so it is
/// stored as a replay is.
class GameLog final : public PublicState {
 public:
  GameLog(const Fixture& fixture, Spectators spectators);

  /// The seat's answer in the present turn.
  Answer& answer(int seat) { return answers_[seat]; }
  void note_input(int seat, std::string_view text) { note(inputs_[seat], text); }
  void note_output(int seat, std::string_view text) { note(outputs_[seat], text); }
  void note_referee(std::string_view text) { referee_ += text; }
  /// Makes `text` count in telling games apart, as the seats' input and output do.
  void distinguish_by(std::string_view text);

  void end_turn();
  Result& result() { return result_; }
  /// Ends the last turn, with these scores.
  void end_game(const PerSeat<Score>& scores);
  /// Shows the result to the spectators.
  Result publish();

  Json record() const override;
  Frame board() const override { return {}; }
  PerSeat<Score> scores() const override { return scores_; }
  std::int64_t digest() const override { return digest_; }

 private:
  void note(std::string& kept, std::string_view text);

  Spectators spectators_;
  int players_;
  PerSeat<std::string> inputs_;
  PerSeat<std::string> outputs_;
  std::string referee_;
  PerSeat<Answer> answers_;
  PerSeat<AnswerTotals> totals_;
  PerSeat<Score> scores_{};
  std::int64_t digest_ = 0;
  Result result_;
};

/// Reads a GameLog's records back. It has no frames and no positions.
std::unique_ptr<Playback> log_playback(int players);

/// Throws the InputError that says that `what` needs rules which landgrab does not have.
[[noreturn]] void refuse_without_rules(std::string_view what);

}  // namespace landgrab::custom
