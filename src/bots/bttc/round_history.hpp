#pragma once

#include <vector>

#include "bots/bttc/walk.hpp"

namespace landgrab::bttc {

/// A bot's record of the rounds that led to the present one, and of the steps that the last BACK
/// undid.
class RoundHistory {
 public:
  /// Call once a turn, with the state that the bot sees.
  void observe(const State& state);

  /// Whether the last turn ended in a rewind.
  bool just_rewound() const { return just_rewound_; }

  /// The number of earlier rounds on record.
  int length() const { return static_cast<int>(past_.size()) - 1; }
  /// The state that many rounds ago, from 0 to `length()`.
  const State& ago(int rounds) const { return past_[length() - rounds]; }

  /// The seat's steps in the last `rounds` rounds.
  Path last_steps(int seat, int rounds) const;

  /// The steps that the seat took from this round on before the last rewind. Empty once the seat
  /// has departed from them.
  const Path& undone_steps(int seat) const { return undone_[seat]; }

 private:
  std::vector<State> past_;
  PerSeat<Path> undone_;
  bool just_rewound_ = false;
};

}  // namespace landgrab::bttc
