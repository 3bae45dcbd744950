#include "show/text/league_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

std::vector<std::string> strength_cells(const LeagueStanding& standing) {
  if (standing.games == 0) return {"-", "", "-", ""};
  const auto& [rating, share] = standing.strength;
  return {std::to_string(std::lround(rating.mean)),
          fmt::format("{} to {}", std::lround(rating.low), std::lround(rating.high)),
          fmt::format("{:.1f}%", 100 * share.mean),
          fmt::format("{:.1f} to {:.1f}", 100 * share.low, 100 * share.high)};
}

}  // namespace

std::string league_text(const LeagueReport& report) {
  std::string text =
      fmt::format("{} league: {}{}\n\n", report.game->title, counted(report.games, "game"),
                  report.is_running ? ", running" : "");
  constexpr auto right = TextTable::Align::right;
  TextTable table({{"#", right},
                   {"version"},
                   {"team"},
                   {"games", right},
                   {"rating", right},
                   {"95% interval", right},
                   {"share", right},
                   {"95% interval", right},
                   {"failures", right}});
  for (int rank = 0; const LeagueStanding& standing : report.standings) {
    const BotVersion& version = standing.version;
    std::vector<std::string> cells{version.is_active() ? std::to_string(++rank) : "retired",
                                   version.label(), version.team, std::to_string(standing.games)};
    std::ranges::move(strength_cells(standing), std::back_inserter(cells));
    cells.push_back(std::to_string(standing.failures));
    table.add_row(std::move(cells));
  }
  text += report.standings.empty() ? "No version is active: `landgrab league add` adds one.\n"
                                   : table.text();
  if (!report.refusals.empty()) text += "\nRefused from the inbox:\n";
  for (const LeagueRefusal& refusal : report.refusals) {
    text += fmt::format("  {}: {}\n", printable(refusal.name),
                        printable(split(refusal.reason, '\n').front()));
  }
  return text;
}

}  // namespace landgrab
