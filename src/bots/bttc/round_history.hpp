#pragma once

#include <vector>

#include "bots/bttc/walk.hpp"

namespace landgrab::bttc {

/// What a bot remembers: the rounds that led here, and those that the last BACK undid.
class RoundHistory {
 public:
  /// Once a turn, with the state in view.
  void observe(const State& state);

  /// Whether the last turn ended in a rewind.
  bool just_rewound() const { return just_rewound_; }

  /// How many earlier rounds are remembered, and the state so many rounds ago.
  int length() const { return static_cast<int>(past_.size()) - 1; }
  const State& ago(int rounds) const { return past_[length() - rounds]; }

  /// The seat's steps in the last `rounds` rounds.
  Path last_steps(int seat, int rounds) const;

  /// The steps that the seat took from here before the rewind, while it has been repeating them.
  const Path& undone_steps(int seat) const { return undone_[seat]; }

 private:
  std::vector<State> past_;
  PerSeat<Path> undone_;
  bool just_rewound_ = false;
};

}  // namespace landgrab::bttc
