#pragma once

#include <variant>

#include "core/error.hpp"
#include "core/text.hpp"
#include "match/any_game.hpp"
#include "match/bot_string.hpp"
#include "match/guest_player.hpp"
#include "match/match.hpp"
#include "match/process_player.hpp"
#include "match/standard_streams.hpp"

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
    choose_bots(fixture);
    referee_for<G>(fixture);
  }

  Result play(const Fixture& fixture, Spectators spectators) const override {
    Players<G> players;
    for (const Choice& choice : choose_bots(fixture)) {
      const auto seat = static_cast<int>(players.size());
      if (const auto* outside = std::get_if<OutsideBot>(&choice)) {
        players.push_back(std::make_unique<ProcessPlayer<G>>(*outside, fixture, seat));
      } else if (std::holds_alternative<Guest>(choice)) {
        players.push_back(std::make_unique<GuestPlayer<G>>(fixture));
      } else {
        players.push_back(std::make_unique<LocalPlayer<G>>(
            make(std::get<BuiltInChoice>(choice), fixture.seat_seed(seat))));
      }
    }
    return Match<G>(fixture, std::move(players)).play(spectators);
  }

  void play_as_program(std::string_view name, Seed seed) const override {
    const auto choice = find_built_in(bots_, name);
    if (!choice) {
      throw InputError("unknown bot {}: {} has {}", quote(name), info().name, names_of(bots_));
    }
    const auto bot = make(*choice, seed);
    StandardStreams streams;
    streams.input().located([&] {
      typename G::BotSide protocol(streams, bot->wants_history());
      typename G::Order order{};
      while (const auto view = protocol.read_turn()) {
        Notes notes;
        notes.wanted = true;
        bot->act(*view, order, notes);
        StandardStreams::write_drawings(notes);
        protocol.write_answer(order, notes);
      }
    });
  }

  std::unique_ptr<Simulation> simulation(const Json& header) const override {
    return G::simulation(header);
  }

  std::unique_ptr<Playback> playback(const Settings& options, int players) const override {
    return G::playback(options, players);
  }

 private:
  using Choice = std::variant<BuiltInChoice, OutsideBot, Guest>;

  /// All of them, before any is started.
  std::vector<Choice> choose_bots(const Fixture& fixture) const {
    check_player_count(fixture.bots.size());
    std::vector<Choice> choices;
    for (const std::string& bot : fixture.bots) {
      const auto seat = static_cast<int>(choices.size());
      if (fixture.guest && fixture.guest->seat == seat) {
        choices.emplace_back(*fixture.guest);
        continue;
      }
      auto built_in = find_built_in(bots_, bot);
      choices.push_back(built_in ? Choice(std::move(*built_in))
                                 : Choice(OutsideBot::in_seat(seat, fixture, info(), bots_)));
    }
    return choices;
  }

  std::unique_ptr<Bot<G>> make(const BuiltInChoice& choice, Seed seed) const {
    return recipes_[choice.index].make(choice.settings, seed);
  }

  std::vector<BotRecipe<G>> recipes_;
  std::vector<BotInfo> bots_;
};

}  // namespace landgrab
