#include "bttc/rollout.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "bttc/surround.hpp"
#include "core/with_avx2.hpp"

namespace landgrab::bttc {
namespace {

constexpr std::array<Cell, 4> four_directions{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

Cell shifted(Cell cell, Cell by) { return {cell.x + by.x, cell.y + by.y}; }

}  // namespace

const PolicyWeights& PolicyWeights::trained(int players) {
  static constexpr std::array<PolicyWeights, 3> weights{{
#include "bttc/rollout_weights.inc"
  }};
  assert(players >= min_players && players <= max_seats);
  return weights[players - min_players];
}

Script::Script(const State& state, int seat, std::span<const Cell> path) {
  Bitboard own = state.owned[seat];
  Bitboard neutral = state.neutral;
  for (const Cell cell : path) {
    if (length == max_steps) break;
    assert(on_grid(cell));
    steps[length++] = cell;
    if (!neutral.has(cell)) continue;
    neutral.remove(cell);
    own.add(cell);
    const Bitboard before = neutral;
    const int filled = fill_surrounded(cell, own, neutral);
    if (filled <= fill) continue;
    fill = filled;
    closing_step = length;
    fragile = before - neutral;
  }
  if (fill == 0) return;
  region = Box::around(fragile);
  fragile = fragile.grown() & state.neutral;
}

/// Draws random rectangles whose outline passes through one cell, the anchor.
class Rollout::LoopSampler {
 public:
  LoopSampler(const Rollout& rollout, int seat, Cell anchor)
      : rollout_(rollout),
        neutral_(rollout.state_.neutral),
        own_(rollout.state_.owned[seat]),
        weights_(*rollout.pawns_[seat].weights),
        seat_(seat),
        anchor_(anchor),
        approach_(distance(rollout.state_.players[seat].pawn, anchor)) {
    for (int way = 0; way < 4; ++way) look(way);
    for (int way = 1; way < 4; ++way) back_ = run_[way] > run_[back_] ? way : back_;
    if (run_[back_] > 0) follow_wall();
  }

  /// Replaces `best` if the rectangle that these random bits describe has a better rating.
  void sample(std::uint64_t bits, Plan& best) const {
    const auto take = [&bits](int count) {
      const auto taken = static_cast<int>(bits & ((1U << count) - 1));
      bits >>= count;
      return taken;
    };
    const auto snap = static_cast<int>(weights_.snap * 64);
    const auto size = static_cast<int>(weights_.size);
    const auto draw = [&](int way) {
      const int drawn = take(8) * (std::min(room_[way], size) + 1) >> 8;
      return take(6) < snap && wall_[way] > 0 ? wall_[way] : drawn;
    };
    // One side of the rectangle passes through the anchor. It usually continues our longest wall,
    // and the rectangle usually lies on the side to which that wall bends.
    const int any = take(2);
    const int back = take(3) > 0 && run_[back_] > 0 ? back_ : any;
    const int either = (back & 2) ^ 2 ^ take(1);
    const int side = take(2) > 0 && back == back_ && bend_ >= 0 ? bend_ : either;
    const int ahead = back ^ 1;
    std::array<int, 4> extent{};
    const int unwalled = take(2) == 0 ? draw(back) : 0;
    extent[back] = run_[back] > 0 && take(2) > 0 ? run_[back] : unwalled;
    extent[side] = std::min(room_[side], std::max(2, draw(side)));
    extent[ahead] = take(2) > 0 ? draw(ahead) : 0;
    extent[ahead] = std::min(room_[ahead], std::max(2 - extent[back], extent[ahead]));
    if (extent[back] + extent[ahead] < 2 || extent[side] < 2) return;

    Box box{{anchor_.x - extent[0], anchor_.y}, {anchor_.x + extent[1], anchor_.y}};
    const Row span = (Row{2} << box.high.x) - (Row{1} << box.low.x);
    const auto is_free = [&](int y) { return (span & ~(neutral_.rows[y] | own_.rows[y])) == 0; };
    while (box.low.y > anchor_.y - extent[2] && is_free(box.low.y - 1)) --box.low.y;
    while (box.high.y < anchor_.y + extent[3] && is_free(box.high.y + 1)) ++box.high.y;
    if (box.high.y - box.low.y >= 2) rate(box, span, best);
  }

 private:
  /// Measures room_, run_ and wall_ in one direction.
  void look(int way) {
    int room = 0;
    for (Cell cell = shifted(anchor_, four_directions[way]); on_grid(cell);
         cell = shifted(cell, four_directions[way])) {
      const bool is_own = own_.has(cell);
      if (!is_own && !neutral_.has(cell)) break;
      ++room;
      if (is_own && run_[way] == room - 1) run_[way] = room;
      if (is_own && wall_[way] == 0 && run_[way] < room) wall_[way] = room;
    }
    room_[way] = room;
  }

  /// Moves `cell` to the end of a straight run of our cells, and returns the steps that took.
  int run_from(Cell& cell, int way) const {
    for (int steps = 0;; ++steps) {
      const Cell next = shifted(cell, four_directions[way]);
      if (!on_grid(next) || !own_.has(next)) return steps;
      cell = next;
    }
  }

  /// Follows the longest wall around up to two corners, to find the rectangle that it has begun.
  void follow_wall() {
    Cell corner = anchor_;
    run_from(corner, back_);
    int depth = 0;
    Cell second_corner;
    for (const int side : {(back_ & 2) ^ 2, (back_ & 2) ^ 3}) {
      Cell end = corner;
      const int length = run_from(end, side);
      if (length <= depth) continue;
      depth = length;
      second_corner = end;
      bend_ = side;
    }
    if (depth == 0) return;
    if (wall_[bend_] == 0) wall_[bend_] = std::min(depth, room_[bend_]);
    const int ahead = back_ ^ 1;
    const int overhang = run_from(second_corner, ahead) - run_[back_];
    if (wall_[ahead] == 0 && overhang > 0) wall_[ahead] = std::min(overhang, room_[ahead]);
  }

  /// The number of owned cells that follow the anchor on the outline.
  int owned_run(const Box& box, bool clockwise) const {
    int run = 0;
    for (Cell cell = box.next_on_outline(anchor_, clockwise); own_.has(cell) && cell != anchor_;
         cell = box.next_on_outline(cell, clockwise)) {
      ++run;
    }
    return run;
  }

  void rate(const Box& box, Row span, Plan& best) const {
    const Row inner = span & span << 1 & span >> 1;
    int fill = 0;
    int cells = std::popcount(neutral_.rows[box.low.y] & span) +
                std::popcount(neutral_.rows[box.high.y] & span);
    for (int y = box.low.y + 1; y < box.high.y; ++y) {
      fill += std::popcount(neutral_.rows[y] & inner);
      cells += std::popcount(neutral_.rows[y] & span);
    }
    if (fill == 0) return;
    const int outline = cells - fill;
    const float walked =
        static_cast<float>(outline) + weights_.approach * static_cast<float>(approach_);
    // The rating is at most this, with no risk and no wasted step.
    const int least = approach_ + outline - 1;
    if (rollout_.rating(seat_, walked + static_cast<float>(fill), least) <= best.rating) return;

    // The pawn walks away from the longer run of owned cells, and stops when it reaches that run.
    const int ahead = owned_run(box, true);
    const int behind = owned_run(box, false);
    const int steps = approach_ + box.perimeter() - 1 - std::max(ahead, behind);
    const float chance = rollout_.chance_to_close(seat_, box.inside(), steps);
    const float rating = rollout_.rating(seat_, walked + chance * static_cast<float>(fill), steps);
    if (rating <= best.rating || steps <= 0) return;
    best = {approach_ > 0 ? Activity::travel : Activity::loop,
            anchor_,
            box.inside(),
            fill,
            behind >= ahead,
            rollout_.state_.round + steps,
            rating};
  }

  const Rollout& rollout_;
  const Bitboard& neutral_;
  const Bitboard& own_;
  const PolicyWeights& weights_;
  int seat_;
  Cell anchor_;
  int approach_;
  // For each of four_directions: the steps before a rival's cell or the border; the length of the
  // run of our cells that starts beside the anchor; and the steps to a wall of ours, or 0.
  std::array<int, 4> room_{};
  std::array<int, 4> run_{};
  std::array<int, 4> wall_{};
  /// The direction of the longest run, and the one in which that wall bends, if it does.
  int back_ = 0;
  int bend_ = -1;
};

Rollout::Rollout(const State& state, Seed seed)
    : state_(state), seed_(seed), first_round_(state.round), open_(state.neutral.count()) {
  for (int seat = 0; seat < state.seats; ++seat) {
    pawns_[seat].weights = &PolicyWeights::trained(state.seats);
    pawns_[seat].previous = state.players[seat].pawn;
  }
}

void Rollout::follow(int seat, const Script& script) {
  assert(state_.round == first_round_ && seat >= 0 && seat < state_.seats);
  Pawn& pawn = pawns_[seat];
  pawn.script = &script;
  pawn.plan = {Activity::script, {},    script.region,
               script.fill,      false, first_round_ + script.length};
  pawn.planned_in = first_round_;
  pawn.next_review = pawn.plan.end;
}

Random Rollout::random_for(int seat) const {
  return Random(seed_ ^ (Seed{state_.round * max_seats + seat} << 40));
}

float Rollout::rating(int seat, float cells, int steps) const {
  const PolicyWeights& weights = *pawns_[seat].weights;
  const auto rounds = static_cast<float>(steps);
  return (cells - weights.pace * rounds) / (rounds + weights.overhead);
}

float Rollout::chance_to_close(int seat, const Box& region, int steps) const {
  const PolicyWeights& weights = *pawns_[seat].weights;
  float kept = 1;
  float all = 1;
  for (int other = 0; other < state_.seats; ++other) {
    const Player& rival = state_.players[other];
    if (other == seat || !rival.alive) continue;
    const auto spare = static_cast<float>(std::max(0, steps + 1 - region.steps_from(rival.pawn)));
    kept *= std::max(0.0F, spare + weights.reaction - weights.hostility * spare);
    all *= spare + weights.reaction;
  }
  return kept / all;
}

float Rollout::expected_fill(int seat) const {
  const Plan& plan = pawns_[seat].plan;
  if (plan.fill == 0 || plan.end <= state_.round || over()) return 0;
  return static_cast<float>(plan.fill) *
         chance_to_close(seat, plan.region, plan.end - state_.round);
}

bool Rollout::needs_new_plan(int seat) {
  constexpr int alarming_distance = 3;
  constexpr int rounds_between_alarms = 3;
  Pawn& pawn = pawns_[seat];
  Plan& plan = pawn.plan;
  const bool scripted = plan.activity == Activity::script;
  if (scripted && state_.round >= first_round_ + pawn.script->closing_step) plan.fill = 0;
  bool threatened = false;
  for (int other = 0; plan.fill > 0 && other < state_.seats; ++other) {
    const Player& rival = state_.players[other];
    if (other == seat || !rival.alive) continue;
    const Cell nearest = plan.region.nearest_to(rival.pawn);
    if (distance(nearest, rival.pawn) > alarming_distance) continue;
    threatened = true;
    const bool touches = scripted ? pawn.script->fragile.has(rival.pawn)
                                  : std::abs(nearest.x - rival.pawn.x) <= 1 &&
                                        std::abs(nearest.y - rival.pawn.y) <= 1;
    if (touches && state_.owned[other].has(rival.pawn)) {
      plan = {};
      return true;
    }
  }
  return state_.round >= pawn.next_review ||
         (threatened && state_.round >= pawn.planned_in + rounds_between_alarms);
}

void Rollout::consider_raids(int seat, Random& random, Plan& best) const {
  const PolicyWeights& weights = *pawns_[seat].weights;
  const Cell from = state_.players[seat].pawn;
  for (int other = 0; other < state_.seats; ++other) {
    const Plan& theirs = pawns_[other].plan;
    if (other == seat || theirs.fill == 0) continue;
    const Cell target = theirs.region.nearest_to(from);
    const int steps = distance(from, target);
    const int left = theirs.end - state_.round;
    if (steps == 0 || steps > left || !state_.neutral.has(target)) continue;
    // A real player sees only the walls, so a loop is noticed more often as it nears completion.
    if (random.below(theirs.region.perimeter() + 8) < left) continue;
    const float cells = weights.spite * static_cast<float>(theirs.fill) +
                        weights.approach * static_cast<float>(steps);
    if (const float raid = rating(seat, cells, steps); raid > best.rating) {
      best = {Activity::travel, target, {}, 0, false, state_.round + steps, raid};
    }
  }
}

void Rollout::make_plan(int seat) {
  constexpr int samples_here = 8;
  constexpr int samples_elsewhere = 4;
  constexpr int rounds_between_reviews = 8;
  constexpr int rounds_of_collecting = 4;
  Pawn& pawn = pawns_[seat];
  Plan& best = pawn.plan;
  const Cell here = state_.players[seat].pawn;
  const int left = best.end - state_.round;
  if (left <= 0 || best.fill == 0) {
    best = {};
  } else {
    const float cells = static_cast<float>(left) + expected_fill(seat);
    best.rating = pawn.weights->loyalty * rating(seat, cells, left);
  }
  const bool is_idle = best.fill == 0;

  Random random = random_for(seat);
  const LoopSampler nearby(*this, seat, here);
  for (int sample = 0; sample < samples_here; ++sample) nearby.sample(random.next(), best);
  for (int attempt = 0; is_idle && attempt < 3; ++attempt) {
    const int spread = 3 + 4 * attempt;
    const int x = here.x + random.between(-spread, spread);
    const Cell anchor{x, here.y + random.between(-spread, spread)};
    if (!on_grid(anchor) || !state_.neutral.has(anchor)) continue;
    const LoopSampler distant(*this, seat, anchor);
    for (int sample = 0; sample < samples_elsewhere; ++sample) distant.sample(random.next(), best);
    break;
  }
  consider_raids(seat, random, best);

  pawn.planned_in = state_.round;
  if (best.activity == Activity::collect) {
    best.target = here;
    pawn.next_review = state_.round + rounds_of_collecting * (open_ < 100 ? 3 : 1);
  } else if (best.activity != Activity::script) {
    pawn.next_review = std::min(best.end, state_.round + rounds_between_reviews);
  }
}

Cell Rollout::collect(int seat) {
  Pawn& pawn = pawns_[seat];
  const PolicyWeights& weights = *pawn.weights;
  const Cell here = state_.players[seat].pawn;
  const auto is_open = [&](Cell cell) { return on_grid(cell) && state_.neutral.has(cell); };
  const std::array<float, 5> bonus{weights.dead_end, weights.corridor, weights.edge, 0, 0};
  std::uint64_t noise = random_for(seat).next();
  // Pawns that share a neutral cell would otherwise go on together and take nothing.
  if (state_.neutral.has(here) && open_ > 1 && (noise & 1) != 0) return here;
  Cell best = here;
  float most = -1e9F;
  for (const Cell way : four_directions) {
    const Cell cell = shifted(here, way);
    noise >>= 8;
    if (!is_open(cell)) continue;
    int exits = 0;
    for (const Cell onward : four_directions) exits += is_open(shifted(cell, onward)) ? 1 : 0;
    const float worth = bonus[exits] + static_cast<float>(noise & 255) / 512 +
                        (shifted(pawn.previous, way) == here ? weights.straight : 0);
    if (worth > most) best = cell;
    most = std::max(most, worth);
  }
  if (best != here) return best;
  if (pawn.plan.target == here || !state_.neutral.has(pawn.plan.target)) {
    // Pawns that all made for the nearest cell would travel in a pack.
    pawn.plan.target = nearest_other(here, reached_first(state_, seat, here));
    if (pawn.plan.target == here) pawn.plan.target = nearest_other(here, state_.neutral);
  }
  // Pawns that share the last cell would wait for each other until the game ends.
  stalled_ |= pawn.plan.target == here;
  return pawn.plan.target;
}

Cell Rollout::choose_step(int seat) {
  if (needs_new_plan(seat)) make_plan(seat);
  Pawn& pawn = pawns_[seat];
  Plan& plan = pawn.plan;
  const Cell here = state_.players[seat].pawn;
  if (plan.activity == Activity::script) return pawn.script->steps[state_.round - first_round_];
  if (plan.activity == Activity::collect) return collect(seat);
  if (plan.activity == Activity::travel && here != plan.target) return plan.target;
  plan.activity = Activity::loop;
  const Box outline{shifted(plan.region.low, {-1, -1}), shifted(plan.region.high, {1, 1})};
  return outline.next_on_outline(here, plan.clockwise);
}

void Rollout::play_portably(int rounds) {
  for (; rounds > 0 && !over(); --rounds) {
    PerSeat<Cell> targets{};
    bool anyone_plays = false;
    for (int seat = 0; seat < state_.seats; ++seat) {
      if (!state_.players[seat].alive) continue;
      anyone_plays = true;
      targets[seat] = choose_step(seat);
      pawns_[seat].previous = state_.players[seat].pawn;
    }
    stalled_ |= !anyone_plays;
    state_.step(targets);
    open_ = area;
    for (const Player& player : state_.players) open_ -= player.score;
  }
}

void Rollout::play(int rounds) {
  with_avx2_if_present([&] { play_portably(rounds); });
}

}  // namespace landgrab::bttc
