#include "serve/api.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>
#include <filesystem>

#include "arena/experiment/run_report.hpp"
#include "arena/report/page_report.hpp"
#include "core/text.hpp"
#include "core/worker_pool.hpp"
#include "league/league_pages.hpp"
#include "match/seed.hpp"
#include "process/command.hpp"
#include "process/writer_lock.hpp"
#include "results/public_name.hpp"
#include "results/report_json.hpp"
#include "serve/file_version.hpp"
#include "show/page/page.hpp"
#include "show/page/viewer_data.hpp"

namespace landgrab::serve {
namespace {

bool is_given(const Json& asked, const char* key) {
  return asked.contains(key) && !asked[key].is_null();
}

std::int64_t number_in(const Json& asked, const char* key) {
  return as_int64(member(asked, key), key);
}

/// As text, since JavaScript's numbers do not hold every seed.
Seed seed_in(const Json& asked) {
  const std::string text = is_given(asked, "seed") ? as_text(asked["seed"], "seed") : "";
  return seed_from(trimmed(text).empty() ? std::nullopt : std::optional(text));
}

Position::Overrides overrides_in(const Json& asked) {
  Position::Overrides overrides;
  if (!is_given(asked, "overrides")) return overrides;
  for (const auto& entry : asked["overrides"].items()) {
    overrides[entry.key()] = as_text(entry.value(), "an option");
  }
  return overrides;
}

}  // namespace

Api::Api(Games games, const std::string& folder, AllowedBots allowed_bots)
    : games_(games), folder_(games, folder), allowed_bots_(std::move(allowed_bots)) {}

std::vector<Route> Api::routes() {
  const auto page = [this](const Request& /*request*/) {
    return page_of(to_line({{"page", "app"}, {"games", allowed_bots_.to_json()}}));
  };
  const auto replay = [this](const Request& request) {
    const auto given = request.query.find("game");
    const auto number = parse_integer(given == request.query.end() ? "" : given->second);
    return live_games_.find(number.value_or(0))->replay();
  };
  const auto call = [this](const char* name, std::string (Api::*method)(const Json&)) {
    return Route{Route::Method::post, fmt::format("/api/{}", name),
                 [this, method](const Request& request) {
                   return (this->*method)(parse_json_object(request.body));
                 }};
  };
  return {{Route::Method::get, "/", page, "text/html; charset=utf-8"},
          {Route::Method::get, "/replay", replay, "application/gzip"},
          call("library", &Api::library),
          call("start", &Api::start_game),
          call("order", &Api::give_order),
          call("stop", &Api::stop_game),
          call("open", &Api::open_replay),
          call("film", &Api::replay_update),
          call("position", &Api::find_position),
          call("study", &Api::study_position),
          call("tournament", &Api::tournament),
          call("tournament-game", &Api::tournament_game),
          call("league", &Api::league),
          call("league-game", &Api::league_game)};
}

std::string Api::file_in(const Json& asked) const {
  return folder_.find(as_text(member(asked, "file"), "file"));
}

std::shared_ptr<LiveGame> Api::game_in(const Json& asked) {
  return live_games_.find(number_in(asked, "game"));
}

ReplaySource Api::source_in(const Json& asked) {
  if (is_given(asked, "file")) {
    std::string path = file_in(asked);
    if (is_given(asked, "version") &&
        !has_replay_version(path, as_text(asked["version"], "version"))) {
      throw InputError("{} has been overwritten with another game since this page opened it",
                       quote(as_text(asked["file"], "file")));
    }
    return {std::move(path)};
  }
  const auto game = game_in(asked);
  return {game->replay_path(), game};
}

std::int64_t Api::start(const AnyGame& game, Fixture fixture) {
  return live_games_.add([&] { return LiveGame::start(game, std::move(fixture)); });
}

std::string Api::library(const Json& /*asked*/) {
  const std::lock_guard lock(databases_);
  Json listing = folder_.list();
  Json& games = listing["games"] = Json::array();
  for (const auto& [number, game] : live_games_.all()) {
    (*games.insert(games.begin(), game->to_json()))["number"] = number;
  }
  return to_line(listing);
}

std::string Api::start_game(const Json& asked) {
  const AnyGame& game = find_game(games_, as_text(member(asked, "game"), "game"));
  Fixture fixture{game.options(), seed_in(asked), {}, available_cores()};
  if (is_given(asked, "position"))
    Position::from_json(games_, asked["position"]).start(game, fixture);
  if (is_given(asked, "options")) fixture.options.set_all(asked["options"]);
  for (const Json& bot : as_list(member(asked, "bots"), "bots")) {
    fixture.bots.push_back(as_text(bot, "a bot"));
  }
  game.check_player_count(fixture.bots.size());
  if (is_given(asked, "guest")) {
    fixture.guest = {as_int(asked["guest"], "guest", 0, static_cast<int>(fixture.bots.size()) - 1)};
    fixture.bots[fixture.guest->seat] = "you";
  }
  allowed_bots_.admit(game, fixture);
  return to_line({{"game", start(game, std::move(fixture))}});
}

std::string Api::give_order(const Json& asked) {
  game_in(asked)->order(as_int(member(asked, "turn"), "turn", 1, INT_MAX),
                        as_text(member(asked, "line"), "line"));
  return "{}";
}

std::string Api::stop_game(const Json& asked) {
  game_in(asked)->stop();
  return "{}";
}

std::string Api::open_replay(const Json& asked) {
  const ReplaySource source = source_in(asked);
  const int first_turn = is_given(asked, "from") ? as_int(asked["from"], "from", 0, INT_MAX) : 0;
  Json answer{{"guest", nullptr}};
  if (!source.game) {
    answer["version"] = replay_version_of(source.path);
  } else if (const auto seat = source.game->guest_seat()) {
    answer["guest"] = *seat;
  }
  answer["film"] =
      replay_streams_.add([&] { return ReplayStream::start(games_, source, first_turn); });
  return to_line(answer);
}

std::string Api::replay_update(const Json& asked) {
  return replay_streams_.find(number_in(asked, "film"))
      ->update(as_int(member(asked, "first"), "first", 0, INT_MAX));
}

std::string Api::find_position(const Json& asked) {
  if (!is_given(asked, "turn")) {
    return to_line(*Position::read(games_, file_in(asked), overrides_in(asked)).board);
  }
  const ReplaySource source = source_in(asked);
  ReplayReader replay(games_, source.path);
  replay.go_to(as_int(asked["turn"], "turn", 0, INT_MAX));
  return to_line(*Position::of(games_, replay).board);
}

std::string Api::study_position(const Json& asked) {
  const Position position = Position::from_json(games_, member(asked, "position"));
  const EncodedPosition encoded = encode_position(position);
  return fmt::format(R"({{"text":{},"heading":{},"chapter":{}}})", to_line(position.text()),
                     encoded.heading, encoded.chapter);
}

std::string Api::tournament(const Json& asked) {
  constexpr std::size_t games_on_a_page = 20;
  const std::string path = file_in(asked);
  const std::lock_guard lock(databases_);
  // Both are read before the report, so that a later change is never missed.
  const bool live = is_being_written(path.c_str());
  const std::string stamp =
      fmt::format("{} {} {} {}", live, modification_stamp(path),
                  to_line(asked.value("before", Json())), to_line(asked.value("bot", Json())));
  if (!live && is_given(asked, "stamp") && asked["stamp"] == stamp) return R"({"unchanged":true})";
  const RunReader reader(games_, path);
  std::optional<int> entrant;
  if (is_given(asked, "bot")) {
    const auto& entrants = reader.entrants();
    entrant = std::ranges::find(entrants, as_text(asked["bot"], "bot"), &Entrant::label) -
              entrants.begin();
  }
  const std::int64_t end = is_given(asked, "before") ? number_in(asked, "before") : GameRange().end;
  Json games = latest_games(reader, end, entrant, games_on_a_page + 1);
  const bool has_more = games.size() > games_on_a_page;
  if (has_more) games.erase(games_on_a_page);
  return to_line({{"live", live},
                  {"stamp", stamp},
                  {"report", page_json(charted_run_report(reader))},
                  {"games", std::move(games)},
                  {"more", has_more}});
}

std::string Api::tournament_game(const Json& asked) {
  return stored_game(
      file_in(asked), number_in(asked, "number"),
      [this](const AnyGame& game, Fixture& fixture) { allowed_bots_.admit(game, fixture); });
}

std::string Api::league(const Json& asked) {
  const std::filesystem::path database =
      folder_.find_league_database(as_text(member(asked, "file"), "file"));
  const std::lock_guard lock(databases_);
  return to_line(served_league(games_, database.parent_path(), asked));
}

std::string Api::league_game(const Json& asked) {
  const std::string database = folder_.find_league_database(as_text(member(asked, "file"), "file"));
  const auto admit = [&](const AnyGame& game, Fixture& fixture) {
    if (allowed_bots_.allows_league(database)) return game.check(fixture);
    const auto is_built_in = [&](const std::string& bot) { return names_no_file(game, bot); };
    if (std::ranges::all_of(fixture.bots, is_built_in)) return allowed_bots_.admit(game, fixture);
    throw InputError(
        "this game's replay was not kept, and playing it again would run the league's bots: to "
        "allow that, start `landgrab serve` with --league {}",
        printable(shell_quoted(std::filesystem::path(database).parent_path().string())));
  };
  return stored_game(database, number_in(asked, "number"), admit);
}

std::string Api::stored_game(const std::string& database, std::int64_t number,
                             const std::function<void(const AnyGame&, Fixture&)>& admit) {
  const std::lock_guard lock(databases_);
  const RunReader reader(games_, database);
  Json answer{{"recorded", reader.result(number).to_json()}};
  const GameRow game = reader.find(number).value();
  if (std::error_code error;
      game.has_replay && std::filesystem::exists(reader.replay_path(number), error)) {
    answer["file"] = reader.replay_path(number);
  } else {
    Fixture fixture = reader.fixture(game);
    admit(reader.game(), fixture);
    answer["game"] = start(reader.game(), std::move(fixture));
  }
  return to_line(answer);
}

}  // namespace landgrab::serve
