// The statistics of a review: which turns get more rollouts, and which costs are more than noise.

#pragma once

#include <span>
#include <string>

#include "review/review.hpp"

namespace landgrab {

struct TurnToReview {
  int turn = 0;
  /// How the turn put the seat out, or what its bot reported going wrong.
  std::string failure;
  bool put_out = false;
};

Review review_turns(const Reviewer& reviewer, const GameUnderReview& game,
                    std::span<const TurnToReview> turns, const ReviewOptions& options);

}  // namespace landgrab
