#include "serve/allowed_bots.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "league/league.hpp"
#include "match/bot_string.hpp"
#include "process/command.hpp"
#include "results/public_name.hpp"

namespace landgrab::serve {
namespace {

Json option_to_json(const Parameter& option) {
  return {{"name", option.name},
          {"help", option.help},
          {"choices", option.choices},
          {"preset", option.json_of(option.preset)},
          {"high", option.high},
          {"notation", option.notation != nullptr ? Json(option.notation->form) : Json()}};
}

}  // namespace

AllowedBots::AllowedBots(Games games, const std::vector<std::string>& named, LaunchOptions launch)
    : games_(games), launch_(std::move(launch)) {
  for (const std::string& bot : named) {
    std::vector<std::string> refusals;
    for (const AnyGame* game : games) {
      try {
        const std::vector<std::string> seats(game->info().min_players, bot);
        game->check({game->options(), 0, seats, 1, launch_});
        named_.emplace_back(game, bot);
      } catch (const InputError& error) {
        refusals.emplace_back(error.what());
      }
    }
    if (refusals.size() == games.size()) throw InputError("{}", refusals.front());
  }
}

void AllowedBots::admit(const AnyGame& game, Fixture& fixture) const {
  if (!game.definition().empty()) {
    throw InputError(
        "a file cannot make the server start a referee: `landgrab report FILE --game N` has the "
        "command");
  }
  game.check_player_count(fixture.bots.size());
  for (int seat = 0; const std::string& bot : fixture.bots) {
    const bool is_guest = fixture.guest && fixture.guest->seat == seat;
    ++seat;
    if (is_guest || names_no_file(game, bot)) continue;
    find_built_in(game.bots(), bot);  // A mistyped parameter deserves its own message.
    if (std::ranges::count(named_, std::pair(&game, bot)) > 0) continue;
    throw InputError(
        "the bot {} is neither built in nor named: start `landgrab serve` with --bot {}",
        quote(bot), printable(shell_quoted(clipped(bot, 200))));
  }
  fixture.launch = launch_;
  game.check(fixture);
}

void AllowedBots::allow_league(const std::string& folder) {
  leagues_.insert(std::filesystem::canonical(League(games_, folder).options().path));
}

Json AllowedBots::to_json() const {
  Json games;
  for (const AnyGame* game : games_) {
    const GameInfo& info = game->info();
    Json entry{{"name", info.name},
               {"title", info.title},
               {"min_players", info.min_players},
               {"max_players", info.max_players}};
    for (const Parameter& option : info.options) entry["options"].push_back(option_to_json(option));
    for (const auto& [its_game, bot] : named_) {
      if (its_game != game) continue;
      entry["bots"].push_back(
          {{"name", bot}, {"summary", "from --bot"}, {"parameters", Json::array()}});
    }
    for (const BotInfo& bot : game->bots()) {
      Json names = Json::array();
      for (const Parameter& parameter : bot.parameters) names.push_back(parameter.name);
      entry["bots"].push_back(
          {{"name", bot.name}, {"summary", bot.summary}, {"parameters", names}});
    }
    games.push_back(std::move(entry));
  }
  return games;
}

}  // namespace landgrab::serve
