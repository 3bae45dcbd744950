#pragma once

#include <functional>
#include <string>

#include "league/league.hpp"

namespace landgrab {

struct PublishedSite {
  int teams = 0;
  int replays = 0;
};

/// Writes SITE/public, which holds nothing private, and for each team SITE/teams/TEAM, which also
/// holds that team's errors and output. It leaves alone any file there that it did not write, such
/// as a web server's access rules. `on_progress` gets the replays done and due. Throws InputError.
PublishedSite publish_league(const League& league, const std::string& site,
                             const std::function<void(int done, int total)>& on_progress);

}  // namespace landgrab
