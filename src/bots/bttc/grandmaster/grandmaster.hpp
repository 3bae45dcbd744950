// The strongest Back to the Code bot, which searches a tree with a neural network.

#pragma once

#include "bots/bttc/grandmaster/strategy.hpp"
#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

class GrandmasterBot final : public Bot<BackToTheCode> {
 public:
  GrandmasterBot(const Settings& settings, Seed seed);

  void act(const View& view, Order& order, Notes& notes) override;

  /// The search behind the last order.
  const Search& search() const { return strategy_.search(); }

 private:
  std::shared_ptr<const Network> network_;
  Grandmaster strategy_;
  int budget_;
  Duration stop_;
};

/// The network in that weights file, or the built-in one if the path is empty. Throws InputError.
std::shared_ptr<const Network> grandmaster_network(const std::string& path = "");

BotRecipe<BackToTheCode> grandmaster_bot();

}  // namespace landgrab::bttc
