#include "bots/voronoi/simple.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace landgrab::voronoi {
namespace {

using std::numbers::pi;

class Idle final : public Bot<Voronoi> {
 public:
  Idle(const Settings& /*settings*/, Seed /*seed*/) {}

  void act(const View& view, Moves& moves, Notes& /*notes*/) override {
    moves.assign(view.army().size(), {});
  }
};

class RandomBot final : public Bot<Voronoi> {
 public:
  RandomBot(const Settings& settings, Seed seed)
      : random_(seed), distance_(settings.real("distance")) {}

  void act(const View& view, Moves& moves, Notes& /*notes*/) override {
    moves.resize(view.army().size());
    for (Move& move : moves) move = {distance_, random_.uniform(-pi, pi)};
  }

 private:
  Random random_;
  double distance_;
};

class Fan final : public Bot<Voronoi> {
 public:
  Fan(const Settings& settings, Seed /*seed*/)
      : reach_(settings.real("reach")), spread_(settings.real("spread") * pi / 180) {}

  void act(const View& view, Moves& moves, Notes& notes) override {
    const Rules& rules = view.state.rules();
    const Cell home = rules.home(view.seat);
    const double diagonal = pi / 4 - view.seat * pi / 2;
    moves.clear();
    for (const Unit& unit : view.army()) {
      // Steps of the golden ratio keep the rays evenly spread, however many there are so far.
      const double share = std::fmod(0.5 + (unit.id - 1) * std::numbers::phi, 1.0);
      const double angle = diagonal + (share - 0.5) * spread_;
      const double radius = reach_ * (rules.size - 1);
      const double x = home.x + 0.5 + radius * std::cos(angle);
      const double y = home.y + 0.5 + radius * std::sin(angle);
      const Move move = move_towards(unit, x, y);
      const bool arrived = move.distance < 1e-6;
      moves.push_back(arrived ? Move{} : move);
      if (notes.wanted && !arrived && &unit == &view.army().back()) {
        notes.draw(fmt::format("@line {:.1f} {:.1f} {:.1f} {:.1f}", unit.x, unit.y, x, y));
      }
    }
  }

 private:
  double reach_;
  double spread_;
};

}  // namespace

BotRecipe<Voronoi> idle_bot() { return recipe_for<Voronoi, Idle>({"idle", "never moves", {}}); }

BotRecipe<Voronoi> random_bot() {
  return recipe_for<Voronoi, RandomBot>(
      {"random",
       "moves each unit in a new random direction every day",
       {Parameter::real("distance", 1, 0, 1, "the length of a move")}});
}

BotRecipe<Voronoi> fan_bot() {
  return recipe_for<Voronoi, Fan>(
      {"fan",
       "spreads out from home to an arc, and stands there",
       {Parameter::real("reach", 0.48, 0, 1.5, "the arc's radius, as a share of the board's side"),
        Parameter::real("spread", 90, 0, 90, "the arc's angle, in degrees")}});
}

}  // namespace landgrab::voronoi
