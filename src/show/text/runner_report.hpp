#pragma once

#include <string>
#include <vector>

#include "match/spectator.hpp"

namespace landgrab {

/// One game, told in the forms that CodinGame players' match runners read.
class RunnerReport final : public Spectator {
 public:
  enum class Format { brutaltester, psyleague, cgarena };

  /// Later standard error is dropped, so that a long game cannot fill memory.
  static constexpr std::size_t max_log_bytes = std::size_t{16} << 20;

  void turn_played(const PublicState& state, int turn, std::span<const Answer> answers) override;
  void finished(const PublicState& state, const Result& result) override;

  /// For standard output.
  std::string text(Format format) const;
  /// The file that a CodinGame referee writes for -l.
  Json log() const;

 private:
  Json for_psyleague() const;
  Json for_cgarena() const;
  Json ranks_and_errors() const;

  /// Each seat's standard error, turn by turn.
  PerSeat<std::vector<std::string>> logs_;
  PerSeat<std::size_t> log_bytes_{};
  Result result_;
};

}  // namespace landgrab
