#include "bots/voronoi/opening.hpp"

#include <numbers>

namespace landgrab::voronoi {
namespace {

constexpr int moment_count = 4;
constexpr int recruits_foreseen = 3;
constexpr std::size_t most_runners = 24;

}  // namespace

Opening::Opening(const Weights& weights, Seed seed)
    : weights_(weights), random_(seed), moments_(moment_count) {
  // A kill that is weeks away is a daydream.
  weights_.unit = 0;
  weights_.kill = 0;
}

std::optional<Cell> Opening::Runner::cell_after(double days, Point towards) const {
  if (days <= delay) return std::nullopt;
  return advanced(start, towards, days - delay).cell();
}

void Opening::plan(const View& view, const Tracker& tracker, const Diplomacy& diplomacy,
                   const DistanceField& enemies, Roster& roster) {
  const Rules& rules = view.state.rules();
  for (Soldier& soldier : roster.soldiers) soldier.course.reset();
  if (view.state.day() > weights_.opening * rules.size) return;
  size_ = rules.size;
  horizon_ = std::min(weights_.foresight * size_, rules.days - view.state.day() + 1.0);
  stakes_.appraise(view, weights_, diplomacy, tracker);

  std::vector<Runner> runners = line_up(view, enemies, roster);
  for (double index = 0; Moment & moment : moments_) {
    // Closer together at first, where the prediction is good.
    const double from = std::pow(index / moment_count, 1.5) * horizon_;
    const double to = std::pow(++index / moment_count, 1.5) * horizon_;
    moment.days = std::max(1.0, (from + to + 1) / 2);
    moment.span = (to - from) / horizon_;
    moment.outlook.look_at_opening(view, tracker, weights_, moment.days);
    std::vector<std::optional<Cell>> cells;
    for (const Runner& runner : runners)
      cells.push_back(runner.cell_after(moment.days, runner.goal));
    moment.formation.begin(view, moment.outlook, stakes_, cells);
  }

  const auto tries = static_cast<int>(weights_.budget) / moment_count;
  goals_.clear();
  for (Runner& runner : runners) {
    if (runner.is_free &&
        steer(runner, 2 + tries / static_cast<int>(runners.size() + 8)) > weights_.resolve)
      goals_[runner.id] = runner.goal;
    for (Moment& moment : moments_)
      moment.formation.place(runner.cell_after(moment.days, runner.goal));
  }
  for (Soldier& soldier : roster.soldiers) {
    if (const auto goal = goals_.find(soldier.id); goal != goals_.end())
      soldier.course = goal->second;
  }
}

std::vector<Opening::Runner> Opening::line_up(const View& view, const DistanceField& enemies,
                                              const Roster& roster) const {
  const Rules& rules = view.state.rules();
  const auto goal_or = [this](int id, Point otherwise) {
    const auto goal = goals_.find(id);
    return goal == goals_.end() ? otherwise : goal->second;
  };
  const int newest = rules.spawned_by(view.state.day());
  std::vector<Runner> runners;
  for (const int index : roster.searched) {
    const Soldier& soldier = roster.soldiers[index];
    const bool is_new = soldier.id + recruits_foreseen > newest;
    if (runners.size() >= most_runners && !is_new && !goals_.contains(soldier.id)) continue;
    const bool is_free = enemies.at(soldier.place.cell()) > weights_.contact;
    const Point post = centre_of(soldier.post);
    runners.push_back(
        {soldier.id, soldier.place, 0, is_free ? goal_or(soldier.id, post) : post, is_free});
  }
  const Point home = centre_of(rules.home(view.seat));
  for (int ahead = 1; ahead <= recruits_foreseen; ++ahead) {
    const int id = newest + ahead;
    const int delay = days_to_next_recruit(view.state) + (ahead - 1) * rules.spawn;
    if (delay < horizon_) runners.push_back({id, home, delay, goal_or(id, home)});
  }
  return runners;
}

double Opening::gain(const Runner& runner, Point goal) {
  double sum = 0;
  for (Moment& moment : moments_) {
    if (const auto cell = runner.cell_after(moment.days, goal))
      sum += moment.span * moment.formation.gain(*cell);
  }
  return sum;
}

double Opening::steer(Runner& runner, int tries) {
  for (Moment& moment : moments_) moment.formation.lift();
  const auto goal_at = [&](double angle, double length) {
    return within_board(runner.start + heading(angle) * length, size_);
  };
  const auto angle_of = [&](Point goal) {
    return std::atan2(goal.y - runner.start.y, goal.x - runner.start.x);
  };
  // Yesterday's course, run to its end, wins ties: a cell's rounding must not bend it.
  const Point kept = runner.goal;
  runner.goal = goal_at(angle_of(kept), horizon_);
  double best = gain(runner, runner.goal);
  double to_beat = best + weights_.resolve;
  for (int done = 0; done < tries; ++done) {
    const double turn = done % 3 == 1 ? std::numbers::pi : done % 3 == 2 ? 0.4 : 0.1;
    const double length = done % 4 == 3 ? random_.uniform(1, horizon_ + 1) : horizon_;
    const Point goal =
        done == 0 ? kept : goal_at(angle_of(runner.goal) + random_.uniform(-turn, turn), length);
    const double worth = gain(runner, goal);
    if (worth <= to_beat) continue;
    runner.goal = goal;
    best = to_beat = worth;
  }
  return best;
}

}  // namespace landgrab::voronoi
