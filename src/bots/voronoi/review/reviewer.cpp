#include "bots/voronoi/review/reviewer.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <utility>

#include "bots/voronoi/champion/champion.hpp"
#include "bots/voronoi/review/explanation.hpp"
#include "bots/voronoi/review/route_rollout.hpp"
#include "core/error.hpp"
#include "voronoi/position.hpp"

namespace landgrab::voronoi {
namespace {

constexpr double least_cost = 50;
constexpr int rollout_days = 15;
/// The champion watches so many days before it proposes moves, to learn how the enemies move.
constexpr int warm_up_days = 2;
/// Bounds the memory of a review: about 70 bytes for each unit on each day.
constexpr std::size_t max_unit_days = 3'000'000;

std::unique_ptr<Bot<Voronoi>> champion_with(std::string_view parameters, Seed seed) {
  static const BotRecipe<Voronoi> recipe = champion_bot();
  return recipe.make(Settings(recipe.info.parameters).set_list(parameters), seed);
}

/// Each candidate is the seat's army after its move.
class DayDecision final : public Decision {
 public:
  /// If the seat `failed`, the champion stands in for it after every candidate but the first.
  DayDecision(const RecordedRoutes& record, int day, bool failed, std::vector<Army> candidates)
      : record_(record), day_(day), failed_(failed), candidates_(std::move(candidates)) {}

  int candidates() const override { return static_cast<int>(candidates_.size()); }

  double roll_out(int candidate, Seed seed) const override {
    const auto stand_in = failed_ && candidate > 0 ? champion_with("budget=50", seed) : nullptr;
    RouteRollout rollout(record_, day_, candidates_[candidate], seed);
    rollout.play(rollout_days, stand_in.get());
    return rollout.points();
  }

  Explanation explain(int better) const override {
    return explain_day(record_, day_, candidates_[better]);
  }

 private:
  const RecordedRoutes& record_;
  int day_;
  bool failed_;
  std::vector<Army> candidates_;
};

/// Proposes other moves for one day.
class DayCandidates {
 public:
  DayCandidates(const RecordedRoutes& record, int day)
      : record_(record),
        day_(day),
        seat_(record.seat()),
        morning_(record.morning_of(day).armies()[seat_]) {}

  const Army& played() const { return record_.day(day_).moved[seat_]; }
  const Army& standing_still() const { return morning_; }

  Army by_champion() const {
    const auto champion = champion_with("budget=500", day_);
    Moves moves;
    Notes unread;
    for (int day = day_ - warm_up_days; day <= day_; ++day) {
      if (!record_.has_day(day - 1)) continue;
      const State state = record_.morning_of(day);
      champion->act({seat_, state, record_.day(day - 1), {}, std::chrono::hours(1000)}, moves,
                    unread);
    }
    Army army = morning_;
    for (std::size_t index = 0; index < moves.size(); ++index) move(army[index], moves[index]);
    return army;
  }

  /// Each unit repeats its move of the day before.
  Army carrying_on() const {
    Army army = played();
    for (std::size_t index = 0; index < army.size(); ++index) {
      const auto* route = record_.route_of(seat_, army[index].id);
      if (route == nullptr || route->first_day > day_ - 2) continue;
      const Point ahead = route->on(day_ - 1) * 2 - route->on(day_ - 2);
      army[index] = morning_[index];
      move(army[index], move_towards(army[index], ahead));
    }
    return army;
  }

  /// The played moves, with those of the units in danger and their neighbours improved one by one.
  Army rescuing() const {
    Army best = played();
    const std::vector<std::size_t> suspects = units_near_losses();
    double most = suspects.empty() ? 0 : quick_value(best);
    for (const std::size_t index : suspects) {
      Army tried = best;
      // A small gain is not worth one more change for the reader to understand.
      double needed = most + least_cost;
      for (const Move step : basic_moves()) {
        tried[index] = morning_[index];
        move(tried[index], step);
        if (const double value = quick_value(tried); value > needed) {
          most = needed = value;
          best = tried;
        }
      }
    }
    return best;
  }

 private:
  void move(Unit& unit, Move step) const { apply_move(unit, step, record_.rules().size); }

  double quick_value(const Army& moved) const {
    double sum = 0;
    for (const Seed seed : {1, 2}) {
      RouteRollout rollout(record_, day_, moved, Random::derive(seed, day_));
      rollout.play(3);
      sum += rollout.points();
    }
    return sum;
  }

  /// Indices of the units nearest to where the seat lost a unit or its home, today or soon after.
  std::vector<std::size_t> units_near_losses() const {
    constexpr std::size_t most = 6;
    constexpr std::size_t for_each_loss = 2;
    std::vector<std::size_t> found;
    for (int day = day_; day <= day_ + 2 && record_.has_day(day); ++day) {
      for (const Loss& loss : record_.day(day).losses) {
        const auto unit = std::ranges::find(morning_, loss.id, &Unit::id);
        if (loss.seat != seat_ || unit == morning_.end() || found.size() >= most) continue;
        const Point place = loss.cause == Cause::home_lost ? centre_of(record_.rules().home(seat_))
                                                           : place_of(*unit);
        for (const std::size_t index : nearest_units(morning_, place, for_each_loss)) {
          if (std::ranges::count(found, index) == 0) found.push_back(index);
        }
      }
    }
    return found;
  }

  const RecordedRoutes& record_;
  int day_;
  int seat_;
  Army morning_;
};

Day day_shown_in(const Frame& frame) {
  Day day{frame.number};
  for (const Frame::Piece& piece : frame.pieces) {
    day.moved[piece.seat].push_back({piece.id, piece.x, piece.y});
    if (piece.lost) day.losses.push_back({piece.seat, piece.id});
  }
  day.cells_moved = day.cells_end = frame.cells;
  return day;
}

class DaysUnderReview final : public GameUnderReview {
 public:
  explicit DaysUnderReview(ReviewScope scope) : scope_(std::move(scope)) {}

  void add(const Playback& playback, const Json& record) override {
    if (++turn_ == 0) {
      const State opening = state_from(rules_from(scope_.options), playback.position());
      opening_day_ = opening.day();
      record_.emplace(opening.rules(), scope_.seat);
    }
    const bool is_needed = turn_ >= scope_.first_turn - warm_up_days - 1 &&
                           turn_ - rollout_days - 2 <= scope_.last_turn;
    if (!is_needed) return;
    Day day = day_shown_in(playback.frame());
    for (const Json& entry : member(record, "losses")) {
      const auto loss =
          std::ranges::lower_bound(day.losses, std::pair<int, int>(entry["seat"], entry["id"]), {},
                                   [](const Loss& it) { return std::pair(it.seat, it.id); });
      loss->cause = cause_named(as_text(entry["cause"], "a cause"));
    }
    for (const Army& army : day.moved) unit_days_ += army.size();
    if (unit_days_ > max_unit_days) {
      throw InputError("too many units to review at once: give --turns, ending before turn {}",
                       turn_ - rollout_days - 2);
    }
    check_follows(day);
    record_->add(std::move(day));
  }

  std::unique_ptr<Decision> decision(int turn, bool failed) const override {
    const int day = opening_day_ + turn;
    if (day <= scope_.options.integer("random-opening") && !failed) return nullptr;
    const DayCandidates proposed(*record_, day);
    if (proposed.played().empty()) return nullptr;
    std::vector<Army> candidates{proposed.played(), proposed.by_champion()};
    if (!failed) {
      for (const Army& army :
           {proposed.rescuing(), proposed.carrying_on(), proposed.standing_still()}) {
        if (std::ranges::none_of(candidates, [&](const Army& it) { return alike(it, army); })) {
          candidates.push_back(army);
        }
      }
    }
    return std::make_unique<DayDecision>(*record_, day, failed, std::move(candidates));
  }

 private:
  static bool alike(const Army& left, const Army& right) {
    return std::ranges::equal(left, right, [](const Unit& one, const Unit& other) {
      return distance(place_of(one), place_of(other)) < 1e-6;
    });
  }

  /// Candidates pair each unit of the morning with the same unit after its move.
  void check_follows(const Day& day) const {
    if (!record_->has_day(day.number - 1)) return;
    const State morning = record_->morning_of(day.number);
    for (int seat = 0; seat < seats; ++seat) {
      if (std::ranges::equal(morning.armies()[seat], day.moved[seat], {}, &Unit::id, &Unit::id)) {
        continue;
      }
      throw InputError("the replay is damaged: seat {} has the wrong units in turn {}", seat,
                       turn_);
    }
  }

  ReviewScope scope_;
  std::optional<RecordedRoutes> record_;
  int turn_ = -1;
  int opening_day_ = 0;
  std::size_t unit_days_ = 0;
};

}  // namespace

const Reviewer& reviewer() {
  static const Reviewer reviewer{"points", least_cost, 12,
                                 [](const ReviewScope& scope) -> std::unique_ptr<GameUnderReview> {
                                   return std::make_unique<DaysUnderReview>(scope);
                                 }};
  return reviewer;
}

}  // namespace landgrab::voronoi
