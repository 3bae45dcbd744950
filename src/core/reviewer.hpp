// What `landgrab review` needs of a game. The game proposes orders and plays them out; src/review
// decides how many rollouts each gets, and which differences are more than noise.

#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/game.hpp"

namespace landgrab {

/// An order, for a reader and for the page.
struct OrderSketch {
  /// Places as x and y. The middle of the cell (0, 0) is (0.5, 0.5).
  using Path = std::vector<std::array<double, 2>>;

  std::string text;
  std::vector<Path> paths;
};

/// How the order that was played differs from a better one.
struct Explanation {
  std::string why;
  /// What is at stake, such as "unit 12". Mistakes a few turns apart with one subject are listed
  /// once.
  std::string subject;
  OrderSketch played;
  OrderSketch better;
};

/// One turn of one seat, with the candidate orders that are compared. Thread-safe.
class Decision {
 public:
  virtual ~Decision() = default;

  virtual int candidates() const = 0;
  /// The first so many candidates are the order that was played, each with another plan for what
  /// follows. The order is credited with the best of them.
  virtual int played_candidates() const { return 1; }
  /// Plays the candidate out once, and returns the seat's result. More is better. Rollouts of
  /// different candidates with the same seed should share their luck as far as possible.
  virtual double roll_out(int candidate, Seed seed) const = 0;
  virtual Explanation explain(int better_candidate) const = 0;
};

struct ReviewScope {
  Settings options;
  int players = 0;
  int seat = 0;
  /// The turns that will be reviewed.
  int first_turn = 1;
  int last_turn = 0;
};

/// A recorded game, from which decisions are made.
class GameUnderReview {
 public:
  virtual ~GameUnderReview() = default;

  /// Takes the opening record and then each turn's, after `playback` has applied it. Throws
  /// InputError if the game is damaged or too large.
  virtual void add(const Playback& playback, const Json& record) = 0;
  /// For a turn in which the seat was asked, once all turns are added. Null if its order could
  /// change nothing. `failed` says that the turn put the seat out. Thread-safe.
  virtual std::unique_ptr<Decision> decision(int turn, bool failed) const = 0;
};

/// A game's entry for reviews, which the catalog hands out.
class Reviewer {
 public:
  /// What a cost is counted in: "points" or "places".
  std::string_view unit;
  /// A smaller cost is never called a mistake.
  double least_cost = 0;
  /// The rollouts that each candidate of each turn gets at first.
  int rollouts = 0;
  std::unique_ptr<GameUnderReview> (*start)(const ReviewScope& scope) = nullptr;
};

}  // namespace landgrab
