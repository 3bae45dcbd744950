// Rollouts: games played on from a position by a cheap random policy, to estimate how the position
// will turn out. The policy walks around rectangles, spoils the rectangles of others, and collects
// single cells when neither pays. It never goes BACK.

#pragma once

#include <array>
#include <span>

#include "bttc/geometry.hpp"
#include "bttc/state.hpp"
#include "core/random.hpp"

namespace landgrab::bttc {

/// The parameters of the rollout policy. The policy rates a plan as
/// (expected cells - pace * steps) / (steps + overhead).
struct PolicyWeights {
  /// The weights that self-play found for 2, 3 or 4 players.
  static const PolicyWeights& trained(int players);

  /// Rounds added to each plan. A greater value favours large loops.
  float overhead = 15;
  /// The cells that a round is worth without a plan.
  float pace = 0.8F;
  /// The chance that a rival with many rounds to spare spoils a loop.
  float hostility = 0.8F;
  /// The number of spare rounds at which that chance is halved.
  float reaction = 30;
  /// The longest side of a rectangle that is drawn at random.
  float size = 15;
  /// The chance that a side is instead placed on the nearest wall.
  float snap = 0.6F;
  /// The cells that a step towards a distant rectangle or a raid is expected to take.
  float approach = 0.5F;
  /// The worth of each cell in a rival's spoilt loop.
  float spite = 0.2F;
  /// The factor by which the current plan's rating is raised when it is compared with new ones.
  float loyalty = 1;
  /// When collecting cells: the bonus for going straight, and for a cell with 0, 1 or 2 neutral
  /// neighbours as against 3.
  float straight = 0.5F;
  float dead_end = 0.1F;
  float corridor = 0.5F;
  float edge = 0.5F;
};

/// A path that a pawn follows at the start of a rollout, until it ends or is spoilt.
struct Script {
  static constexpr int max_steps = 100;

  Script() = default;
  /// `path` holds one cell for each round. Steps beyond max_steps are dropped.
  Script(const State& state, int seat, std::span<const Cell> path);

  std::array<Cell, max_steps> steps{};
  int length = 0;
  /// The size of the largest region that the path surrounds, and the step that closes it.
  int fill = 0;
  int closing_step = 0;
  /// That region's bounding box, and the cells on which a rival spoils it.
  Box region;
  Bitboard fragile;
};

/// One game in progress under the rollout policy. Two rollouts with the same seed draw the same
/// random numbers for each seat and round, so the difference between two plans has less noise.
class Rollout {
 public:
  Rollout(const State& state, Seed seed);

  /// Both arguments must outlive the rollout. Call these before the first round is played.
  void follow(int seat, const Script& script);
  void set_weights(int seat, const PolicyWeights& weights) { pawns_[seat].weights = &weights; }

  /// Plays until `rounds` rounds have passed or the game is over.
  void play(int rounds = last_round(min_players));

  /// Whether the last round has been played, or no more cells can be taken.
  bool over() const { return state_.round > last_round(state_.seats) || stalled_ || open_ == 0; }

  const State& state() const { return state_; }

  /// The cells that the seat's unfinished loop would surround, times the chance that it closes.
  float expected_fill(int seat) const;

 private:
  enum class Activity { collect, travel, loop, script };

  struct Plan {
    Activity activity = Activity::collect;
    /// The cell to travel to. For a loop, the cell at which the pawn joins the outline.
    Cell target;
    /// The cells that the plan surrounds lie in `region`. There are `fill` of them.
    Box region;
    int fill = 0;
    bool clockwise = false;
    /// The round after the plan's last step.
    int end = 0;
    float rating = 0;
  };

  struct Pawn {
    const PolicyWeights* weights = nullptr;
    const Script* script = nullptr;
    Plan plan;
    Cell previous;
    int planned_in = 0;
    int next_review = 0;
  };

  class LoopSampler;

  void play_portably(int rounds);
  Cell choose_step(int seat);
  bool needs_new_plan(int seat);
  void make_plan(int seat);
  void consider_raids(int seat, Random& random, Plan& best) const;
  Cell collect(int seat);
  float chance_to_close(int seat, const Box& region, int steps) const;
  float rating(int seat, float cells, int steps) const;
  Random random_for(int seat) const;

  State state_;
  Seed seed_;
  int first_round_;
  /// The number of neutral cells.
  int open_;
  bool stalled_ = false;
  PerSeat<Pawn> pawns_{};
};

}  // namespace landgrab::bttc
