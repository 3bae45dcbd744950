#include "bots/voronoi/review/judge.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>

#include "bots/voronoi/grandmaster/grandmaster.hpp"

namespace landgrab::voronoi {
namespace {

/// A difference in cells is taken to halve in so many days, as units fill gaps.
constexpr double half_life_in_days = 7;
/// An army that is 1% larger is taken to hold this many per cent more of a quarter of the board.
constexpr double army_elasticity = 0.4;
/// The search's weights of safety are tuned to choose moves, and overstate what is at stake.
constexpr double safety_share = 0.25;

/// Whether it is near enough to an enemy to hold ground against it.
bool has_arrived(const SceneTracker::Track& track) { return track.to_enemy.length() < 10; }

}  // namespace

PointValues::PointValues(const Rules& rules, int day, std::size_t army) {
  const int days_left = rules.days - day;
  const double fading = std::exp2(-1 / half_life_in_days);
  cell = (1 - std::pow(fading, days_left)) / (1 - fading);
  const double mean_army = 5.0 + static_cast<double>(army) + days_left / (2.0 * rules.spawn);
  unit = days_left * army_elasticity * rules.size * rules.size / seats / mean_army;
  kill = SearchWeights{}.kill * unit;
}

const Network& judges_network() {
  static const std::shared_ptr<const Network> network = grandmaster_network();
  return *network;
}

DayJudge::DayJudge(const RecordedRoutes& record)
    : record_(record),
      morning_(record.rules()),
      strategy_(usual_prices, usual_focus, {}, action_count) {}

View DayJudge::view() const {
  return {record_.seat(), morning_, record_.day(morning_.day() - 1), {}, std::chrono::hours(1)};
}

void DayJudge::observe(int day) {
  morning_ = record_.morning_of(day);
  tracker_.observe(morning_);
  if (view().army().empty()) return;
  strategy_.begin_day(view(), tracker_);
  predictor_.observe(morning_, record_.seat());
  targets_.observe(view());
}

// The network's values look only some days ahead, and foretold the final score no better.
PerSeat<double> DayJudge::expected_cells() const {
  const Rules& rules = record_.rules();
  // An army that is larger by a share of all units gains that share of the board, given time.
  const double days_left = rules.days - morning_.day();
  const double at_stake = rules.size * rules.size * days_left / (days_left + rules.size);
  double units = 0;
  for (const Army& army : morning_.armies()) units += static_cast<double>(army.size());
  PerSeat<double> cells{};
  for (int seat = 0; seat < seats; ++seat) {
    const double share = static_cast<double>(morning_.armies()[seat].size()) / std::max(1.0, units);
    cells[seat] =
        std::max(0.0, morning_.territory().cells[seat] + at_stake * (share - 1.0 / seats));
  }
  return cells;
}

DayOpinion DayJudge::opinion() {
  std::vector<FrontUnit> front = strategy_.judge_front(view(), tracker_, judges_network(), {});
  DayOpinion opinion{strategy_.choose_steps(view(), tracker_, {}, front, likeliest)};
  const Army& army = view().army();
  const Army& played = record_.day(morning_.day()).moved[record_.seat()];
  const std::vector<SceneTracker::Track>& tracks = tracker_.tracks(record_.seat());
  // A unit that arrives a day later earns for a day less, and the fewer have arrived the more it
  // earns.
  const auto arrived = static_cast<double>(std::ranges::count_if(tracks, has_arrived));
  const double day_of_unit =
      army_elasticity * std::pow(record_.rules().size, 2) / seats / (5 + arrived);
  const std::vector<double> gains = gains_from(opinion.places);
  int halted = 0;
  for (int index = 0; index < std::ssize(army); ++index)
    halted += distance(place_of(army[index]), place_of(played[index])) < 0.5 ? 1 : 0;
  const bool all_halted = halted == std::ssize(army);
  int alike = 0;
  for (int index = 0; index < std::ssize(army); ++index) {
    const Point better = opinion.places[index];
    // Full steps that are 45 degrees apart end 0.77 apart.
    alike += distance(better, place_of(played[index])) < 0.8 ? 1 : 0;
    const double points = gains[index] + day_of_unit * delay_of(index, better);
    if (points >= 1)
      opinion.regrets.push_back({index, points, habit_of(index, better, all_halted)});
  }
  std::ranges::stable_sort(opinion.regrets, std::greater(), &Regret::points);
  opinion.agrees = 2 * alike > std::ssize(army);
  return opinion;
}

// Starts from the played moves, and changes one unit at a time to its place in `places` if that is
// better against the enemies' real moves. So the gains add up, and none is counted twice.
std::vector<double> DayJudge::gains_from(const std::vector<Point>& places) {
  const Rules& rules = record_.rules();
  const int seat = record_.seat();
  const Armies& moved = record_.day(morning_.day()).moved;
  std::vector<int> rated;
  std::vector<Point> played;
  Bitboard occupied{};
  for (int owner = 0; owner < seats; ++owner) {
    enemies_.enemies[owner].clear();
    for (int index = 0; index < std::ssize(moved[owner]); ++index) {
      if (!tracker_.tracks(owner)[index].is_kept) continue;
      const Unit& unit = moved[owner][index];
      if (owner == seat) {
        rated.push_back(index);
        played.push_back(within_board(place_of(unit), rules.size));
      } else {
        enemies_.enemies[owner].push_back(unit);
        occupied.add(unit.cell());
      }
    }
  }
  std::vector<double> gains(places.size());
  if (occupied == Bitboard{}) return gains;
  enemies_.survey(rules, occupied);

  // The evaluator counts in cells, and today's cells are scored too.
  const PointValues values(rules, morning_.day(), places.size());
  const double cell = values.cell + 1;
  const SearchWeights usual;
  valuation_.appraise(view(),
                      {.unit_floor = values.unit / cell * 1e4 / (rules.size * rules.size),
                       .kill = usual.kill,
                       .raid_range = 1,
                       .guard = home_guard,
                       .days_to_earn = 1},
                      targets_, predictor_);
  evaluator_.begin(view(), enemies_, valuation_,
                   {safety_share * usual.safety,
                    safety_share * usual.threat,
                    {static_cast<float>(usual.margin)},
                    {static_cast<float>(usual.enemy_margin)}},
                   played);
  for (std::size_t at = 0; at < rated.size(); ++at) {
    const Point better = places[rated[at]];
    evaluator_.lift();
    const double gain = distance(better, played[at]) < noticeable_distance
                            ? 0
                            : evaluator_.gain(better) - evaluator_.gain(played[at]);
    gains[rated[at]] = cell * std::max(0.0, gain);
    evaluator_.place(gain > 0 ? better : played[at]);
  }
  return gains;
}

// Any way to the front will do: the judge's, towards the nearest enemy, or away from home.
double DayJudge::delay_of(int index, Point better) const {
  const int seat = record_.seat();
  const SceneTracker::Track& track = tracker_.tracks(seat)[index];
  const Rules& rules = record_.rules();
  if (has_arrived(track) || track.to_enemy.length() > 2 * (rules.days - morning_.day())) return 0;
  const auto progress = [&](Point step) {
    return std::max(dot(step, advanced({}, track.to_enemy)),
                    dot(step, advanced({}, track.place - centre_of(rules.home(seat)))));
  };
  const Point wanted = better - track.place;
  const Point step = place_of(record_.day(morning_.day()).moved[seat][index]) - track.place;
  return std::max(0.0, std::min(wanted.length() - dot(step, wanted),
                                std::max(progress(wanted), 0.0) - progress(step)));
}

DayHabit DayJudge::habit_of(int index, Point better, bool all_halted) const {
  const int seat = record_.seat();
  const Day& day = record_.day(morning_.day());
  const SceneTracker::Track& track = tracker_.tracks(seat)[index];
  const Point step = place_of(day.moved[seat][index]) - track.place;
  const Point wanted = better - track.place;
  const bool stood = step.length() < noticeable_distance;
  const HomeWatch& home = tracker_.scene().homes[seat];
  const auto loss = std::ranges::find_if(
      day.losses, [&](const Loss& it) { return it.seat == seat && it.id == track.id; });
  const bool is_lost = loss != day.losses.end();
  if (is_lost ? loss->cause == Cause::home_lost
              : track.in_scene == home.guard && home.intruder_range < home.guard_range + 2)
    return {"leaving the home unguarded", "left the home unguarded"};
  if (is_lost && loss->cause == Cause::cut_off) {
    return {losing_units,
            stood ? "stayed where it could be cut off" : "stepped where it could be cut off"};
  }
  if (is_lost) {
    return {losing_units, stood ? "stayed where its cell could be disputed"
                                : "stepped where its cell could be disputed"};
  }
  const bool is_short = step.length() < wanted.length() - 0.3;
  if (!all_halted && delay_of(index, better) > 0.3)
    return {"idle reserves", "idled behind the front"};
  if (stood) return {"standing still", "stood still"};
  if (is_short && dot(step, wanted) > 0) return {"stopping short", "stopped short"};
  const Point to_enemy = advanced({}, track.to_enemy);
  if (dot(step, to_enemy) < -0.3 && dot(wanted - step, to_enemy) > 0.5)
    return {"falling back", "fell back"};
  if (dot(step, to_enemy) > 0.8 && dot(wanted, to_enemy) < 0.3)
    return {"chasing enemies", "chased an enemy"};
  return {"", "went a worse way"};
}

}  // namespace landgrab::voronoi
