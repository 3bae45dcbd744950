#pragma once

#include "show/text/result_text.hpp"

namespace landgrab {

inline std::string troubles_text(const Result& result) { return player_failures_text(result); }

}  // namespace landgrab
