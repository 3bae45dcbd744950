#include "arena/troubles.hpp"

#include <nlohmann/json.hpp>

#include "arena/job.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

void add_ways_to_see(const Archive& archive, const GameRow& game, Json& object) {
  object["command"] = play_command(archive.game(), archive.fixture(game));
  object["replay"] = game.has_replay ? Json(archive.replay_path(game.number)) : Json();
}

}  // namespace

Json trouble_json(const Archive& archive, const GameRow& game, int seat,
                  const PlayerResult& player) {
  const bool failed = player.status != Status::ok;
  Json object{{"number", game.number},
              {"seat", seat},
              {"bot", archive.entrants()[game.entrants[seat]].label},
              {"status", name_of(player.status)},
              {"turn", failed ? Json(player.failed_turn) : Json()},
              {"errors", player.errors},
              {"detail", failed ? player.detail : player.first_error},
              {"stderr", split(trimmed(player.last_stderr), '\n').back()}};
  add_ways_to_see(archive, game, object);
  return object;
}

Json failures_json(const Archive& archive, Numbers games) {
  struct Kind {
    std::int64_t count = 0;
    Json first = Json::array();
  };
  Kind failures;
  Kind errors;
  archive.for_each_trouble(games, [&](const GameRow& game, int seat, const PlayerResult& player) {
    Kind& kind = player.status == Status::ok ? errors : failures;
    if (++kind.count > most_troubles_listed) return;
    kind.first.push_back(trouble_json(archive, game, seat, player));
  });
  return {{"count", failures.count},
          {"first", failures.first},
          {"with_errors", errors.count},
          {"first_with_errors", errors.first}};
}

Json game_json(const Archive& archive, std::int64_t number) {
  Json object = archive.result(number).to_json();
  const GameRow game = archive.find(number).value();
  object["options"] = archive.variants()[game.variant].to_json();
  object["number"] = number;
  add_ways_to_see(archive, game, object);
  return object;
}

}  // namespace landgrab
