#pragma once

#include "show/page/viewer_data.hpp"

namespace landgrab {

inline std::string film_heading(const GameInfo& game, const Settings& options,
                                const Result& result) {
  return viewer_heading(game, options, result);
}

}  // namespace landgrab
