#pragma once

#include <span>
#include <vector>

#include "bots/voronoi/common/valuation.hpp"
#include "bots/voronoi/grandmaster/policy_network.hpp"
#include "core/random.hpp"
#include "voronoi/search/search_state.hpp"

namespace landgrab::voronoi {

/// Tries our steps against many guesses at the enemies' replies, which are called scenarios. In a
/// scenario, each enemy near us either follows its habit or moves as the network might.
class ReplySearch {
 public:
  /// No pincer that closes today starts from further away than this.
  static constexpr double range = 7;

  explicit ReplySearch(Seed seed) : random_(seed) {}

  /// Call once a day, to draw the scenarios. There may be none.
  void guess(int own_seat, const MovePredictor& predictor, const PolicyNetwork& network,
             int scenarios);

  /// Puts our units on those places in every scenario. Until then, all gains are 0. The valuation
  /// must outlive the other calls.
  void begin(const State& state, const Valuation& valuation, std::span<const Point> places);

  /// The mean value of the day's kills less that of its losses, if the unit is on that cell.
  double gain(int unit, Cell cell);
  void place(int unit, Cell cell);

 private:
  Random random_;
  int seat_ = 0;
  const Valuation* valuation_ = nullptr;
  std::vector<Armies> scenarios_;
  std::vector<SearchState> states_;
};

}  // namespace landgrab::voronoi
