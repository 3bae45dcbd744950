#include "bots/voronoi/grandmaster/goal_assigner.hpp"

#include <algorithm>
#include <vector>

namespace landgrab::voronoi {
namespace {

/// In cells: the side of a sector, and how near to its sector a reserve has arrived.
constexpr int sector_side = 6;
constexpr double arrival_range = 4;
/// How far a unit counts towards a sector's need, as a share of the board's side.
constexpr double influence_range = 0.16;
/// The units of ours that each enemy calls for.
constexpr double units_per_enemy = 0.8;
/// The share of our army by which a sector's need rises, for each board's side that it is nearer
/// to the victim's home, or to ours.
constexpr double attack_share = 0.095;
constexpr double defence_share = 0.32;
/// The march that one unit of need is worth in an army of 20, as a share of the board's side.
constexpr double march_per_need = 0.2;
/// The extra cells that a reserve would rather walk than turn through a right angle.
constexpr double turning_cost = 8;

/// Our border, as points a few cells apart, each with the number of units that it lacks.
class Sectors {
 public:
  explicit Sectors(const View& view) : size_(view.state.rules().size) {
    const Bitboard& ours = view.state.territory().controlled[view.seat];
    Bitboard seen{};
    for (const Cell cell : border_of(ours, size_)) {
      const Cell square{cell.x / sector_side, cell.y / sector_side};
      if (!seen.has(square)) sectors_.push_back({centre_of(cell)});
      seen.add(square);
    }
    if (sectors_.empty()) sectors_.push_back({centre_of(view.state.rules().home(view.seat))});
  }

  void add_need_around(Point place, double units) {
    const double range = influence_range * size_;
    for (Sector& sector : sectors_) {
      const Point offset = sector.place - place;
      sector.need += units * std::max(0.0, 1 - dot(offset, offset) / (range * range));
    }
  }

  /// The need falls by `units` for each board's side of distance, up to `limit` sides.
  void add_need_towards(Cell home, double units, double limit) {
    for (Sector& sector : sectors_)
      sector.need -= units * std::min(limit, distance(sector.place, centre_of(home)) / size_);
  }

  Point best_for(Point reserve, Point heading, double army) const {
    const double cells_per_need = march_per_need * size_ / std::max(army / 20, 0.5);
    const auto worth = [&](const Sector& sector) {
      const Point direction = advanced(reserve, sector.place) - reserve;
      return cells_per_need * sector.need - distance(reserve, sector.place) +
             turning_cost * dot(heading, direction);
    };
    return std::ranges::max_element(sectors_, {}, worth)->place;
  }

 private:
  struct Sector {
    Point place;
    double need = 0;
  };

  int size_;
  std::vector<Sector> sectors_;
};

}  // namespace

void assign_goals(const View& view, const EnemyForecast& tomorrow, const TargetSelector& targets,
                  const Valuation& valuation, const SearchWeights& weights, UnitPlans& plans,
                  Intents& intents) {
  const Rules& rules = view.state.rules();
  const auto army = static_cast<double>(plans.units.size());
  // An attack needs days to pay.
  const double time = std::min(1.0, (rules.days - view.state.day()) / (1.0 * rules.size));
  Sectors sectors(view);
  sectors.add_need_towards(rules.home(view.seat), defence_share * army, 0.5);
  for (int seat = 0; seat < seats; ++seat) {
    if (targets.towards(seat) == TargetSelector::Stance::attack)
      sectors.add_need_towards(rules.home(seat), time * attack_share * army, 2);
    for (const Unit& unit : tomorrow.enemies[seat])
      sectors.add_need_around(place_of(unit), units_per_enemy);
  }
  const auto enemy_home = [&](Point place) {
    const int seat = tomorrow.without_us.owner(place.cell());
    return seat == nobody ? place : centre_of(rules.home(seat));
  };
  const auto is_engaged = [&](std::size_t index) {
    return intents[index].usefulness > weights.engaged * valuation.unit;
  };

  for (std::size_t index = 0; index < intents.size(); ++index) {
    if (!is_engaged(index)) continue;
    UnitPlan& plan = plans.units[index];
    sectors.add_need_around(plan.place, -1);
    intents[index].goal = enemy_home(plan.place);
    intents[index].pull = time * weights.push * valuation.unit;
    plan.post = advanced(plan.place, intents[index].goal, 2).cell();
  }
  // The reserves that are nearest to the front choose first.
  for (const auto* indices : {&plans.searched, &plans.followers}) {
    for (const int index : *indices) {
      if (is_engaged(index)) continue;
      UnitPlan& plan = plans.units[index];
      Intent& intent = intents[index];
      const Point sector = sectors.best_for(plan.place, intent.heading, army);
      sectors.add_need_around(sector, -1);
      intent.goal = distance(sector, plan.place) < arrival_range ? enemy_home(plan.place) : sector;
      intent.pull = weights.march * valuation.unit;
      intent.heading = advanced(plan.place, intent.goal) - plan.place;
      plan.post = intent.goal.cell();
    }
  }
}

}  // namespace landgrab::voronoi
