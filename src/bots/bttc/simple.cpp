#include "bots/bttc/simple.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace landgrab::bttc {
namespace {

class Idle final : public Bot<BackToTheCode> {
 public:
  Idle(const Settings& /*settings*/, Seed /*seed*/) {}

  void act(const View& view, Order& order, Notes& /*notes*/) override {
    order = Order::towards(view.me().pawn);
  }
};

class RandomBot final : public Bot<BackToTheCode> {
 public:
  RandomBot(const Settings& settings, Seed seed) : random_(seed), back_(settings.real("back")) {}

  void act(const View& view, Order& order, Notes& /*notes*/) override {
    if (view.me().can_go_back && random_.chance(back_)) {
      order = Order::back(random_.between(1, max_rewind));
      return;
    }
    while (!target_ || *target_ == view.me().pawn) {
      target_ = Cell{random_.below(width), random_.below(height)};
    }
    order = Order::towards(*target_);
  }

 private:
  Random random_;
  double back_;
  std::optional<Cell> target_;
};

class Nearest final : public Bot<BackToTheCode> {
 public:
  Nearest(const Settings& settings, Seed seed) : random_(seed), dodge_(settings.real("dodge")) {}

  void act(const View& view, Order& order, Notes& notes) override {
    const Cell pawn = view.me().pawn;
    // Standing on a neutral cell means sharing it, and nobody gets it until one of us leaves.
    const bool leave = view.state.neutral.has(pawn) && random_.chance(dodge_);
    Cell target = pawn;
    for (int distance = leave ? 1 : 0, found = 0; found == 0 && distance < width + height;
         ++distance) {
      for (int y = std::max(0, pawn.y - distance); y <= std::min(height - 1, pawn.y + distance);
           ++y) {
        const int across = distance - std::abs(y - pawn.y);
        for (int x = pawn.x - across; x <= pawn.x + across; x += std::max(1, 2 * across)) {
          const bool open = on_grid({x, y}) && view.state.neutral.has({x, y});
          if (open && random_.below(++found) == 0) target = {x, y};
        }
      }
    }
    order = Order::towards(target);
    if (notes.wanted) notes.draw(fmt::format("@cell {} {}", target.x, target.y));
  }

 private:
  Random random_;
  double dodge_;
};

}  // namespace

BotRecipe<BackToTheCode> idle_bot() {
  return recipe_for<BackToTheCode, Idle>({"idle", "never moves", {}});
}

BotRecipe<BackToTheCode> random_bot() {
  return recipe_for<BackToTheCode, RandomBot>(
      {"random",
       "walks to one random cell after another",
       {Parameter::real("back", 0.005, 0, 1, "the chance in each round of spending its BACK")}});
}

BotRecipe<BackToTheCode> nearest_bot() {
  return recipe_for<BackToTheCode, Nearest>(
      {"nearest",
       "walks to the nearest neutral cell, choosing at random among equals",
       {Parameter::real("dodge", 0.5, 0, 1, "the chance of leaving a cell that a rival shares")}});
}

}  // namespace landgrab::bttc
