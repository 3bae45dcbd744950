#pragma once

#include "match/any_game.hpp"

namespace landgrab {

/// Every game, with its built-in bots.
Games all_games();

/// Throws InputError.
inline const AnyGame& game_named(std::string_view name) { return find_game(all_games(), name); }

template <class G>
const KnownGame<G>& known_game() {
  return dynamic_cast<const KnownGame<G>&>(game_named(G::info().name));
}

}  // namespace landgrab
