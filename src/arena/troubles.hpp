#pragma once

#include "arena/archive.hpp"

namespace landgrab {

inline constexpr int most_troubles_listed = 20;

/// A seat that failed or reported errors, with the command that plays its game again, and the
/// replay if one was kept.
Json trouble_json(const Archive& archive, const GameRow& game, int seat,
                  const PlayerResult& player);

/// How many seats of these games failed, how many only reported errors, and the first of each.
Json failures_json(const Archive& archive, Numbers games);

/// One game as `play --json` gives it, with its command and replay. Throws InputError.
Json game_json(const Archive& archive, std::int64_t number);

}  // namespace landgrab
