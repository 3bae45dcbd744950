#pragma once

#include <variant>

#include "core/error.hpp"
#include "core/recorded_seat.hpp"
#include "core/text.hpp"
#include "match/any_game.hpp"
#include "match/bot_program.hpp"
#include "match/bot_string.hpp"
#include "match/external/process_player.hpp"
#include "match/guest_player.hpp"
#include "match/match.hpp"

namespace landgrab {

/// The game G and its built-in bots, as an AnyGame.
template <Game G>
class GameOf final : public KnownGame<G> {
 public:
  explicit GameOf(std::vector<BotRecipe<G>> recipes, const Reviewer* reviewer = nullptr)
      : recipes_(std::move(recipes)), reviewer_(reviewer) {
    for (const auto& recipe : recipes_) bots_.push_back(recipe.info);
  }

  const GameInfo& info() const override { return G::info(); }
  const std::vector<BotInfo>& bots() const override { return bots_; }
  const Reviewer* reviewer() const override { return reviewer_; }

  void check(const Fixture& fixture) const override {
    for (const Choice& choice : choose_bots({}, fixture)) {
      // Only making such a bot reads its files.
      const auto* built_in = std::get_if<BuiltInChoice>(&choice);
      if (built_in != nullptr && !built_in->settings.files().empty()) make(*built_in, 0);
    }
    referee_for<G>(fixture);
  }

  Result play(const Fixture& fixture, Spectators spectators) const override {
    return play_with({}, fixture, spectators);
  }

  Result play_with(PerSeat<std::unique_ptr<Bot<G>>> own, const Fixture& fixture,
                   Spectators spectators) const override {
    Players<G> players;
    for (Choice& choice : choose_bots(std::move(own), fixture)) {
      const auto seat = static_cast<int>(players.size());
      players.push_back(start(std::move(choice), fixture, seat));
    }
    return Match<G>(fixture, std::move(players)).play(spectators);
  }

  std::unique_ptr<Player<G>> player(const Fixture& fixture, int seat) const override {
    return start(choose_bot(fixture, seat), fixture, seat);
  }

  void play_as_program(std::string_view name, Seed seed) const override {
    play_on_standard_streams(*built_in(name, seed));
  }

  std::unique_ptr<Bot<G>> built_in(std::string_view bot, Seed seed) const override {
    return make(choose_built_in(bot), seed);
  }

  std::unique_ptr<Simulation> simulation(const Json& header) const override {
    return G::simulation(header);
  }

  std::unique_ptr<Playback> playback(const Settings& options, int players) const override {
    return G::playback(options, players);
  }

  std::unique_ptr<RecordedSeat> recorded_seat(const Settings& options, int players, int seat,
                                              const Json& header) const override {
    if constexpr (requires { G::recorded_seat(options, players, seat, header); }) {
      return G::recorded_seat(options, players, seat, header);
    } else {
      throw InputError("a seat's input cannot be rebuilt from a replay of {}", info().name);
    }
  }

 private:
  using Choice = std::variant<BuiltInChoice, OutsideBot, Guest, std::unique_ptr<Bot<G>>>;

  BuiltInChoice choose_built_in(std::string_view bot) const {
    if (auto choice = find_built_in(bots_, bot)) return std::move(*choice);
    throw InputError("unknown bot {}: {} has {}", quote(bot), info().name, names_of(bots_));
  }

  Choice choose_bot(const Fixture& fixture, int seat) const {
    if (fixture.guest && fixture.guest->seat == seat) return *fixture.guest;
    if (auto choice = find_built_in(bots_, fixture.bots[seat])) return std::move(*choice);
    return OutsideBot::in_seat(seat, fixture, info(), bots_);
  }

  /// Checks every seat's bot before any is started.
  std::vector<Choice> choose_bots(PerSeat<std::unique_ptr<Bot<G>>> own,
                                  const Fixture& fixture) const {
    this->check_player_count(fixture.bots.size());
    std::vector<Choice> choices;
    choices.reserve(fixture.bots.size());
    for (int seat = 0; seat < std::ssize(fixture.bots); ++seat) {
      choices.push_back(own[seat] ? Choice(std::move(own[seat])) : choose_bot(fixture, seat));
    }
    return choices;
  }

  std::unique_ptr<Player<G>> start(Choice choice, const Fixture& fixture, int seat) const {
    if (auto* bot = std::get_if<std::unique_ptr<Bot<G>>>(&choice)) {
      return std::make_unique<LocalPlayer<G>>(std::move(*bot));
    }
    if (const auto* outside = std::get_if<OutsideBot>(&choice)) {
      return std::make_unique<ProcessPlayer<G>>(*outside, fixture, seat);
    }
    if (std::holds_alternative<Guest>(choice)) return std::make_unique<GuestPlayer<G>>(fixture);
    return std::make_unique<LocalPlayer<G>>(
        make(std::get<BuiltInChoice>(choice), fixture.seat_seed(seat)));
  }

  std::unique_ptr<Bot<G>> make(const BuiltInChoice& choice, Seed seed) const {
    return recipes_[choice.index].make(choice.settings, seed);
  }

  std::vector<BotRecipe<G>> recipes_;
  std::vector<BotInfo> bots_;
  const Reviewer* reviewer_;
};

}  // namespace landgrab
