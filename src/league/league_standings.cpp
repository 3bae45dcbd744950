#include "league/league_standings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

using GameFilter = std::function<bool(const GameRow&)>;

/// An anchor without games would make every rating unknown, so it does not count.
void complete_design(StrengthDesign& design, const std::vector<LeagueStanding>& standings,
                     Listing listing) {
  std::vector<int> with_games;
  for (const LeagueStanding& standing : standings) {
    const BotVersion& version = standing.version;
    design.parents.push_back(version.parent);
    if (standing.games == 0) continue;
    with_games.push_back(version.entrant);
    if (version.is_anchor) design.anchors.push_back(version.entrant);
    if (version.is_active()) design.field.push_back(version.entrant);
  }
  if (design.anchors.empty()) design.anchors = with_games;
  design.wanted = listing == Listing::all ? with_games : design.field;
  if (design.field.size() < 2) design.field = with_games;
}

/// Two versions cannot be told apart while their intervals overlap.
void rank_standings(LeagueReport& report) {
  const bool by_share = report.game->measure == Measure::score;
  std::vector<LeagueStanding>& standings = report.standings;
  std::ranges::stable_sort(standings, std::greater(), [&](const LeagueStanding& standing) {
    const Strength& strength = standing.strength;
    return std::tuple(standing.games > 0, by_share ? strength.share.mean : strength.rating.mean);
  });
  std::vector<LeagueStanding*> ranked;
  for (LeagueStanding& standing : standings) {
    if (standing.version.is_active() && standing.games > 0) ranked.push_back(&standing);
  }
  const auto figure = [&](const LeagueStanding* standing) {
    return by_share ? standing->strength.share : standing->strength.lead;
  };
  for (LeagueStanding* own : ranked) {
    own->rank = own->best_rank = 1;
    own->worst_rank = static_cast<int>(ranked.size());
    for (const LeagueStanding* other : ranked) {
      if (figure(other).mean > figure(own).mean + 1e-9) ++own->rank;
      if (figure(other).low > figure(own).high) ++own->best_rank;
      if (figure(other).high < figure(own).low) --own->worst_rank;
    }
  }
}

void add_figures(const RunReader& reader, const GameFilter& counts,
                 std::vector<LeagueStanding>& standings) {
  std::map<std::pair<int, std::string>, double> seats;
  reader.for_each_figure([&](const GameRow& game, int seat, const std::string& name, double value) {
    if (!counts(game)) return;
    double& mean = standings[game.entrants[seat]].figures[name];
    mean += (value - mean) / ++seats[{game.entrants[seat], name}];
  });
}

LeagueReport report_on(const League& league, const RunReader& reader, Listing listing,
                       const GameFilter& is_included,
                       const std::function<void(const GameRow&)>& visit) {
  LeagueReport report{&league.game().info(), 0, reader.is_running()};
  std::vector<BotVersion> versions = league.versions();
  if (versions.size() < reader.entrants().size() ||
      reader.variants().size() != league.options().variants.all().size()) {
    throw InputError("{} is damaged: its tables disagree", quote(reader.path()));
  }
  versions.resize(reader.entrants().size());  // The others were added just now.
  std::vector<LeagueStanding>& standings = report.standings;
  for (const BotVersion& version : versions) standings.push_back({version});
  const GameFilter counts = [&](const GameRow& game) {
    return !is_void(game, versions) && (!is_included || is_included(game));
  };

  std::vector<RatedGame> games;
  games.reserve(reader.count());
  std::set<int> player_counts;
  std::int64_t block = -1;
  reader.for_each_game([&](const GameRow& game) {
    if (!counts(game)) return;
    games.push_back(rated_game(game, std::exchange(block, game.block) != game.block));
    player_counts.insert(game.players);
    for (int seat = 0; seat < game.players; ++seat) {
      const int entrant = game.entrants[seat];
      if (std::ranges::find(game.entrants, entrant) == &game.entrants[seat]) {
        ++standings[entrant].games;
      }
    }
    if (visit) visit(game);
  });
  reader.for_each_failure({}, [&](const GameRow& game, int seat, const PlayerResult& /*player*/) {
    if (counts(game)) ++standings[game.entrants[seat]].failures;
  });
  add_figures(reader, counts, standings);
  report.games = std::ssize(games);

  StrengthDesign design{
      {}, {}, {player_counts.begin(), player_counts.end()}, league.options().variants.count()};
  complete_design(design, standings, listing);
  if (!design.wanted.empty()) {
    const std::vector<Strength> strengths = estimate_strengths(design, std::move(games));
    for (LeagueStanding& standing : standings) {
      standing.strength = strengths[standing.version.entrant];
    }
  }
  std::erase_if(standings, [&](const LeagueStanding& standing) {
    return listing == Listing::active && !standing.version.is_active();
  });
  rank_standings(report);
  return report;
}

using Parts = std::vector<std::pair<std::string, GameFilter>>;

/// The variants that agree in `options` are one part.
Parts parts_by_options(const RunReader& reader, const std::vector<std::string>& options) {
  std::vector<std::string> titles;
  for (const Settings& variant : reader.variants()) {
    std::vector<std::string> words;
    for (const std::string& name : options) {
      const auto value = variant.find(name);
      if (value) words.push_back(name + '=' + variant.parameter(name).text_of(*value));
    }
    titles.push_back(words.empty() ? "all games" : fmt::format("{}", fmt::join(words, " ")));
  }
  Parts parts;
  for (const std::string& title : titles) {
    if (std::ranges::count(parts, title, &Parts::value_type::first) > 0) continue;
    parts.emplace_back(title, [=](const GameRow& game) { return titles[game.variant] == title; });
  }
  return parts;
}

/// A game's value is the mean over the seats that reported one. A figure with few values has a part
/// for each, and any other has one for each quarter of the games.
Parts parts_by_figure(const RunReader& reader, const std::string& figure) {
  constexpr std::size_t few_values = 8;
  const auto means = std::make_shared<std::unordered_map<std::int64_t, std::pair<double, int>>>();
  reader.for_each_figure(
      [&](const GameRow& game, int /*seat*/, const std::string& name, double value) {
        if (name != figure) return;
        auto& [mean, seats] = (*means)[game.number];
        mean += (value - mean) / ++seats;
      });
  std::vector<double> values;
  for (const auto& [number, mean] : *means) values.push_back(mean.first);
  std::ranges::sort(values);
  std::set<double> ends(values.begin(), values.end());
  if (ends.size() > few_values) {
    ends.clear();
    for (const std::size_t quarter : {1, 2, 3, 4}) {
      ends.insert(values[values.size() * quarter / 4 - 1]);
    }
  }
  Parts parts;
  for (auto first = values.begin(); const double high : ends) {
    const double low = *std::exchange(first, std::ranges::upper_bound(values, high));
    parts.emplace_back(low == high ? fmt::format("{}={:g}", figure, low)
                                   : fmt::format("{}={:g}..{:g}", figure, low, high),
                       [=](const GameRow& game) {
                         const auto found = means->find(game.number);
                         return found != means->end() && found->second.first >= low &&
                                found->second.first <= high;
                       });
  }
  return parts;
}

Parts parts_by(const League& league, const RunReader& reader, const std::string& by) {
  const auto& lists = league.options().variants.lists();
  if (lists.contains(by)) return parts_by_options(reader, {by});
  if (by == "variant") {
    std::vector<std::string> varied;
    for (const auto& [name, list] : lists) {
      if (list.find(',') != std::string::npos) varied.push_back(name);
    }
    return parts_by_options(reader, varied);
  }
  if (by != "players") return parts_by_figure(reader, by);
  Parts parts;
  for (const int players : league.settings().player_counts) {
    parts.emplace_back(fmt::format("players={}", players),
                       [=](const GameRow& game) { return game.players == players; });
  }
  return parts;
}

}  // namespace

LeagueReport league_report(const League& league, const RunReader& reader, Listing listing,
                           const std::function<void(const GameRow&)>& visit) {
  LeagueReport report = report_on(league, reader, listing, {}, visit);
  report.refusals = league.refusals();
  return report;
}

std::vector<LeaguePart> league_breakdown(const League& league, const RunReader& reader,
                                         const std::string& by) {
  std::vector<LeaguePart> parts;
  for (const auto& [title, filter] : parts_by(league, reader, by)) {
    parts.push_back({title, report_on(league, reader, Listing::active, filter, {})});
  }
  if (parts.empty()) {
    throw InputError(
        "--by must be players, variant, an option of the game or a figure that a bot reported, "
        "not {}",
        quote(by));
  }
  return parts;
}

}  // namespace landgrab
