// Functions for matches and outside bots, as they were released.

#include "match/any_game.hpp"
#include "match/external/bot_files.hpp"

namespace landgrab {

std::vector<std::string> AnyGame::files_of(std::string_view bot) const {
  return landgrab::files_of(*this, bot);
}

}  // namespace landgrab
