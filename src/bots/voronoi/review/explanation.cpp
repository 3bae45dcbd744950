#include "bots/voronoi/review/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bots/voronoi/review/route_rollout.hpp"
#include "core/text.hpp"

namespace landgrab::voronoi {
namespace {

/// Places that are nearer than this are the same for a reader.
constexpr double noticeable_distance = 0.05;

/// One unit's two moves.
struct MoveChange {
  bool stood_still() const { return distance(from, played) < noticeable_distance; }

  int id = 0;
  Point from;
  Point played;
  Point better;
};

std::vector<MoveChange> changes_between(const Army& morning, const Army& played,
                                        const Army& better) {
  std::vector<MoveChange> changes;
  for (std::size_t index = 0; index < morning.size(); ++index) {
    const MoveChange change{morning[index].id, place_of(morning[index]), place_of(played[index]),
                            place_of(better[index])};
    if (distance(change.played, change.better) > 0) changes.push_back(change);
  }
  return changes;
}

OrderSketch sketch_of(const std::vector<MoveChange>& changes, Point MoveChange::*end) {
  constexpr std::size_t most_named = 2;
  OrderSketch sketch;
  for (const MoveChange& change : changes) {
    const Point to = change.*end;
    sketch.paths.push_back({{change.from.x, change.from.y}, {to.x, to.y}});
    if (sketch.paths.size() > most_named) continue;
    if (!sketch.text.empty()) sketch.text += ", ";
    sketch.text += distance(change.from, to) < noticeable_distance
                       ? fmt::format("unit {} stays", change.id)
                       : fmt::format("unit {} to ({:.1f}, {:.1f})", change.id, to.x, to.y);
  }
  if (changes.size() > most_named) {
    sketch.text += fmt::format(", and {}", counted(std::ssize(changes) - 2, "more move"));
  }
  return sketch;
}

std::string loss_reason(const std::vector<RouteRollout::DatedLoss>& avoidable,
                        const std::vector<MoveChange>& changes, int day) {
  const auto [lost_on, loss] = avoidable.front();
  const std::string later =
      lost_on == day ? "" : fmt::format(" {} later", counted(lost_on - day, "day"));
  if (loss.cause == Cause::home_lost) {
    return fmt::format("the home was left open, and fell{} with {}", later,
                       counted(std::ssize(avoidable), "unit"));
  }
  const std::string others =
      avoidable.size() == 1
          ? ""
          : fmt::format(", and {} lost too", counted(std::ssize(avoidable) - 1, "more unit") +
                                                 (avoidable.size() == 2 ? " was" : " were"));
  const bool cut_off = loss.cause == Cause::cut_off;
  const auto change = std::ranges::find(changes, loss.id, &MoveChange::id);
  if (change == changes.end()) {
    return fmt::format("unit {} was left without cover, and was {}{}{}", loss.id,
                       cut_off ? "cut off" : "lost on a disputed cell", later, others);
  }
  return fmt::format("unit {} {} where {}{}{}", loss.id,
                     change->stood_still() ? "stayed" : "stepped",
                     cut_off ? "it could be cut off" : "its cell could be disputed", later, others);
}

std::string ground_reason(const std::vector<MoveChange>& changes, Point home, int cells) {
  const auto still = std::ranges::count_if(changes, &MoveChange::stood_still);
  const auto retreating = std::ranges::count_if(changes, [home](const MoveChange& change) {
    return distance(home, change.played) < distance(home, change.from) - 0.5;
  });
  const auto all = std::ssize(changes);
  const auto subject = [&](std::ptrdiff_t units) {
    return all == 1 ? fmt::format("unit {}", changes.front().id) : counted(units, "unit");
  };
  const std::string what = 2 * still > all        ? subject(still) + " stood still"
                           : 2 * retreating > all ? subject(retreating) + " fell back"
                                                  : subject(all) + " went a worse way";
  if (cells <= 0) return what + ", which loses ground or units in the days after";
  return fmt::format("{}, which gave up {} that day", what, counted(cells, "cell"));
}

}  // namespace

Explanation explain_day(const RecordedRoutes& record, int day, const Army& better) {
  constexpr int days_explained = 4;
  const Army& played = record.day(day).moved[record.seat()];
  const std::vector<MoveChange> changes =
      changes_between(record.morning_of(day).armies()[record.seat()], played, better);

  RouteRollout as_played(record, day, played, std::nullopt);
  RouteRollout improved(record, day, better, std::nullopt);
  const int cells = improved.cells() - as_played.cells();
  as_played.play(days_explained);
  improved.play(days_explained);
  std::vector<RouteRollout::DatedLoss> avoidable = as_played.losses();
  std::erase_if(avoidable, [&](const RouteRollout::DatedLoss& lost) {
    return std::ranges::any_of(improved.losses(),
                               [&](const auto& also) { return also.loss.id == lost.loss.id; });
  });
  Explanation explanation{"", "", sketch_of(changes, &MoveChange::played),
                          sketch_of(changes, &MoveChange::better)};
  if (avoidable.empty()) {
    explanation.why = ground_reason(changes, centre_of(record.rules().home(record.seat())), cells);
    explanation.subject = "ground";
  } else {
    const Loss& loss = avoidable.front().loss;
    explanation.why = loss_reason(avoidable, changes, day);
    explanation.subject = loss.cause == Cause::home_lost ? "home" : fmt::format("unit {}", loss.id);
  }
  return explanation;
}

}  // namespace landgrab::voronoi
