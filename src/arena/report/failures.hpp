#pragma once

#include "arena/store/run_reader.hpp"

namespace landgrab {

inline constexpr int max_failures_listed = 20;

/// A seat that failed or reported errors, with the command that plays its game again, and the
/// replay if one was kept.
Json failure_json(const RunReader& reader, const GameRow& game, int seat,
                  const PlayerResult& player);

/// How many seats of these games failed, how many only reported errors, and the first of each.
Json failures_json(const RunReader& reader, GameRange games);

/// One game as `play --json` gives it, with its command and replay. Throws InputError.
Json game_json(const RunReader& reader, std::int64_t number);

}  // namespace landgrab
