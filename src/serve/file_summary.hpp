// What the library on the server's first page says about one file.

#pragma once

#include <cstdint>
#include <string>

#include "match/any_game.hpp"

namespace landgrab::serve {

/// A replay's result is its last line, so a larger file would take too long to list with one.
inline constexpr std::uintmax_t max_summarised_replay_bytes = std::uintmax_t{32} << 20;

/// Null for a file that is none of ours. Otherwise an object with "kind", which is "replay",
/// "position", "tournament" or "league", and as much as can be read of "game", "players", "seed",
/// "command" and "games".
Json summary_of(Games games, const std::string& path);

/// Reads a replay to its end, and adds "scores" and "ranks" to its summary, or else "cut_short".
void add_replay_result(const std::string& path, Json& summary);

/// Adds "scores" and "ranks".
void add_result(const Result& result, Json& summary);

}  // namespace landgrab::serve
