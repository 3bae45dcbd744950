#include <nlohmann/json.hpp>

#include <map>

#include "arena/report/report.hpp"
#include "results/report_json.hpp"

namespace landgrab {
namespace {

void for_each_seat_row(const RunReader& reader, const std::function<void(const Json&)>& visit) {
  std::map<std::pair<std::int64_t, int>, Status> statuses;
  std::int64_t statuses_end = 0;
  reader.for_each_game([&](const GameRow& game) {
    if (game.number >= statuses_end) {  // One query serves many games.
      statuses.clear();
      statuses_end = game.number + 1000;
      reader.for_each_failure({game.number, statuses_end},
                              [&](const GameRow& failed, int seat, const PlayerResult& player) {
                                statuses[{failed.number, seat}] = player.status;
                              });
    }
    for (int seat = 0; seat < game.players; ++seat) {
      const auto failure = statuses.find({game.number, seat});
      visit(seat_json(game, reader.variants()[game.variant], seat,
                      reader.entrants()[game.entrants[seat]].label,
                      failure == statuses.end() ? Status::ok : failure->second));
    }
  });
}

}  // namespace

void for_each_row(const RunReader& reader, std::string_view table,
                  const std::function<void(const Json&)>& visit) {
  const ReportSource source(reader);
  if (table == "games") {
    for_each_seat_row(reader, visit);
  } else if (table == "failures") {
    reader.for_each_failure({}, [&](const GameRow& game, int seat, const PlayerResult& player) {
      visit(to_json(source.failure(game, seat, player)));
    });
  } else {
    const Json report = to_json(full_report(source));
    for (const Json& row : member(report, table)) visit(row);
  }
}

}  // namespace landgrab
