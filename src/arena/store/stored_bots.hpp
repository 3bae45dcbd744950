// A league keeps a copy of each outside bot in HOME/bots/HASH, where HOME is the league's folder.
// Its database names such a bot by the relative path "bots/HASH", so that the league can be moved,
// and so that a Dask worker can play from its own copy.

#pragma once

#include <string>
#include <string_view>

#include "match/fixture.hpp"

namespace landgrab {

inline constexpr std::string_view stored_bot_prefix = "bots/";

inline bool is_stored_bot(std::string_view bot) { return bot.starts_with(stored_bot_prefix); }

/// Whether a BOT string has the form HOME/bots/HASH, for any HOME.
bool is_league_copy(const std::string& bot);

/// The BOT string that plays `bot` from `home`. An empty `home` changes nothing.
std::string located_in(const std::string& home, const std::string& bot);
/// The same for every seat. Each stored bot also gets its own precomp folder under `home`.
Fixture located_in(const std::string& home, Fixture fixture);

}  // namespace landgrab
