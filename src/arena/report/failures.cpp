#include "arena/report/failures.hpp"

#include <nlohmann/json.hpp>

#include "arena/run/job.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

void add_ways_to_see(const RunReader& reader, const GameRow& game, Json& object) {
  object["command"] = play_command(reader.game(), reader.fixture(game));
  object["replay"] = game.has_replay ? Json(reader.replay_path(game.number)) : Json();
}

}  // namespace

Json failure_json(const RunReader& reader, const GameRow& game, int seat,
                  const PlayerResult& player) {
  const bool failed = player.status != Status::ok;
  Json object{{"number", game.number},
              {"seat", seat},
              {"bot", reader.entrants()[game.entrants[seat]].label},
              {"status", name_of(player.status)},
              {"turn", failed ? Json(player.failed_turn) : Json()},
              {"errors", player.errors},
              {"detail", failed ? player.detail : player.first_error},
              {"stderr", split(trimmed(player.last_stderr), '\n').back()}};
  add_ways_to_see(reader, game, object);
  return object;
}

Json failures_json(const RunReader& reader, GameRange games) {
  struct Kind {
    std::int64_t count = 0;
    Json first = Json::array();
  };
  Kind failures;
  Kind errors;
  reader.for_each_failure(games, [&](const GameRow& game, int seat, const PlayerResult& player) {
    Kind& kind = player.status == Status::ok ? errors : failures;
    if (++kind.count > max_failures_listed) return;
    kind.first.push_back(failure_json(reader, game, seat, player));
  });
  return {{"count", failures.count},
          {"first", failures.first},
          {"with_errors", errors.count},
          {"first_with_errors", errors.first}};
}

Json game_json(const RunReader& reader, std::int64_t number) {
  Json object = reader.result(number).to_json();
  const GameRow game = reader.find(number).value();
  object["options"] = reader.variants()[game.variant].to_json();
  object["number"] = number;
  add_ways_to_see(reader, game, object);
  return object;
}

}  // namespace landgrab
