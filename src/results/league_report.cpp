#include "results/league_report.hpp"

#include <nlohmann/json.hpp>

namespace landgrab {
namespace {

void put_league_figure(Json& row, const std::string& key, const Estimate& estimate,
                       bool is_known = true) {
  row[key] = is_known ? Json(estimate.mean) : Json();
  row[key + "_ci95"] = is_known ? Json{estimate.low, estimate.high} : Json{nullptr, nullptr};
}

}  // namespace

RatedGame rated_game(const GameRow& game, bool opens_block) {
  RatedGame compact;
  const double total = game.total();
  for (int seat = 0; seat < game.players; ++seat) {
    compact.bots[seat] = static_cast<std::uint16_t>(game.entrants[seat]);
    compact.shares[seat] = static_cast<float>(
        total > 0 ? static_cast<double>(game.scores[seat]) / total : 1.0 / game.players);
  }
  compact.variant = static_cast<std::uint16_t>(game.variant);
  compact.players = static_cast<std::uint8_t>(game.players);
  compact.opens_block = opens_block;
  return compact;
}

Json to_json(const LeagueReport& report) {
  Json standings = Json::array();
  for (const LeagueStanding& standing : report.standings) {
    const BotVersion& version = standing.version;
    Json& row = standings.emplace_back();
    row["name"] = version.name;
    row["version"] = version.number;
    row["active"] = version.is_active();
    row["games"] = standing.games;
    put_league_figure(row, "rating", standing.strength.rating, standing.games > 0);
    put_league_figure(row, "share", standing.strength.share, standing.games > 0);
    row["team"] = version.team;
    row["failures"] = standing.failures;
    row["anchor"] = version.is_anchor;
    row["added"] = version.added;
  }
  return {{"game", report.game->name},
          {"games", report.games},
          {"standings", std::move(standings)},
          {"measure", name_of(report.game->measure)},
          {"running", report.is_running}};
}

Json to_json(const LeagueRefusal& refusal) {
  return {{"name", refusal.name}, {"time", refusal.time}, {"reason", refusal.reason}};
}

Json to_json(const LeagueMark& mark, int rank) {
  Json row;
  row["rank"] = rank;
  row["team"] = mark.version.team;
  row["name"] = mark.version.name;
  row["version"] = mark.version.number;
  row["games"] = mark.games;
  put_league_figure(row, "share", mark.share);
  put_league_figure(row, "mean_score", mark.score);
  put_league_figure(row, "mean_place", mark.place);
  row["wins"] = mark.wins;
  row["failures"] = mark.failures;
  return row;
}

}  // namespace landgrab
