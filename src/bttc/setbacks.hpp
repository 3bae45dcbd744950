#pragma once

#include "core/setbacks.hpp"

namespace landgrab::bttc {

/// Loops spoilt, filled cells undone by an opponent's BACK, and rounds that gained no cell.
/// docs/tournaments.md defines each.
const SetbackRules& setback_rules();

}  // namespace landgrab::bttc
