// What a team is shown of its submissions and of the games behind its marks.

#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <string>
#include <vector>

#include "course/grading.hpp"
#include "league/publish.hpp"

namespace landgrab {

/// A team's seat in a game of a grading.
struct GradedSeat {
  std::string database;
  GameRow game;
  int seat = 0;
  /// A flat object, for a line of CSV.
  Json row;
};

/// By team, in the order of the games.
std::map<std::string, std::vector<GradedSeat>> graded_seats(const League& league,
                                                            const GradingGames& grading);

/// By team: its receipts, a list of each grading's games, and its worst games of the latest.
std::map<std::string, TeamExtras> team_extras(const League& league);

}  // namespace landgrab
