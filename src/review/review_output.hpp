#pragma once

#include <string>

#include "review/review.hpp"

namespace landgrab {

Json review_json(const Review& review);

/// `result` is that of the reviewed game.
std::string review_text(const Review& review, const Result& result);

/// The game's replay page with the review added. It reads `replay` from its start to its end.
std::string review_page(const Review& review, ReplayReader& replay);

}  // namespace landgrab
