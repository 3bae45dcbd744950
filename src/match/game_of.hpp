#pragma once

#include "core/error.hpp"
#include "core/text.hpp"
#include "match/any_game.hpp"
#include "match/bot_string.hpp"
#include "match/match.hpp"

namespace landgrab {

/// The game G and its built-in bots, as an AnyGame.
template <Game G>
class GameOf final : public AnyGame {
 public:
  explicit GameOf(std::vector<BotRecipe<G>> recipes) : recipes_(std::move(recipes)) {
    for (const auto& recipe : recipes_) bots_.push_back(recipe.info);
  }

  const GameInfo& info() const override { return G::info(); }
  const std::vector<BotInfo>& bots() const override { return bots_; }

  void check(const Fixture& fixture) const override {
    check_player_count(fixture.bots.size());
    const typename G::Referee referee(fixture.options, static_cast<int>(fixture.bots.size()), 0);
    for (const std::string& bot : fixture.bots) choose(bot);
  }

  Result play(const Fixture& fixture, Spectators spectators) const override {
    check_player_count(fixture.bots.size());
    Players<G> players;
    for (const std::string& bot : fixture.bots) {
      const BuiltInChoice choice = choose(bot);
      const Seed seed = fixture.seat_seed(static_cast<int>(players.size()));
      players.push_back(
          std::make_unique<LocalPlayer<G>>(recipes_[choice.index].make(choice.settings, seed)));
    }
    return Match<G>(fixture, std::move(players)).play(spectators);
  }

  std::unique_ptr<Simulation> simulation(const Json& header) const override {
    return G::simulation(header);
  }

  std::unique_ptr<Playback> playback(const Settings& options, int players) const override {
    return G::playback(options, players);
  }

 private:
  BuiltInChoice choose(std::string_view bot) const {
    if (auto choice = find_built_in(bots_, bot)) return std::move(*choice);
    throw InputError("unknown bot {}: {} has {}", quote(bot), info().name, names_of(bots_));
  }

  std::vector<BotRecipe<G>> recipes_;
  std::vector<BotInfo> bots_;
};

}  // namespace landgrab
