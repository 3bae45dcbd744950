#include "results/league_report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace landgrab {

bool is_void(const GameRow& game, std::span<const BotVersion> versions) {
  return std::ranges::any_of(std::span(game.entrants).first(game.players),
                             [&](int entrant) { return versions[entrant].is_void; });
}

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

void put_estimate(Json& row, const std::string& key, const Estimate& estimate, bool is_known) {
  row[key] = is_known ? Json(estimate.mean) : Json();
  row[key + "_ci95"] = is_known ? Json{estimate.low, estimate.high} : Json{nullptr, nullptr};
}

Json to_json(const LeagueStanding& standing) {
  const BotVersion& version = standing.version;
  Json row;
  row["name"] = version.name;
  row["version"] = version.number;
  row["active"] = version.is_active();
  row["games"] = standing.games;
  put_estimate(row, "rating", standing.strength.rating, standing.games > 0);
  put_estimate(row, "share", standing.strength.share, standing.games > 0);
  row["team"] = version.team;
  row["failures"] = standing.failures;
  row["anchor"] = version.is_anchor;
  row["added"] = version.added;
  row["rank"] = standing.rank > 0 ? Json(standing.rank) : Json();
  row["ranks"] = standing.rank > 0 ? Json{standing.best_rank, standing.worst_rank} : Json();
  row["reference"] = version.is_reference;
  row["void"] = version.is_void;
  row["note"] = version.note;
  row["figures"] = standing.figures;
  return row;
}

Json to_json(const LeagueReport& report) {
  Json standings = Json::array();
  for (const LeagueStanding& standing : report.standings) standings.push_back(to_json(standing));
  return {{"game", report.game->name},
          {"games", report.games},
          {"standings", std::move(standings)},
          {"measure", name_of(report.game->measure)},
          {"running", report.is_running}};
}

Json to_json(const LeagueRefusal& refusal) {
  return {{"name", refusal.name}, {"time", refusal.time}, {"reason", refusal.reason}};
}

}  // namespace landgrab
