#pragma once

#include <map>
#include <optional>
#include <unordered_set>
#include <vector>

#include "arena/store/run_reader.hpp"
#include "match/fingerprint.hpp"
#include "results/experiment_report.hpp"
#include "stats/confidence_sequence.hpp"

namespace landgrab {

/// The seats that hardly played: they failed within five turns or in the game's first half, or
/// reported an error in most turns.
PerSeat<bool> absent_seats(const RunReader& reader, const GameRow& game);

/// The sequential test of a comparison, which takes the games in order. A block has NEW in each
/// seat in turn, and then either OLD in each seat in turn or one game with OLD in all of them.
class PairedTest {
 public:
  struct Rules {
    int games_per_block = 0;
    Measure measure = Measure::score;
    /// By default 1% of OLD's mean score, or 0.02 places.
    std::optional<double> margin;
    /// No verdict comes before this many blocks.
    std::int64_t first_look = 1;
    /// The number of blocks in which every variant meets every arrangement of the field.
    std::int64_t cycle = 1;
    /// A block has such a group of games for each count of players. They have equal weight.
    int groups = 1;
    /// Whether OLD plays one game in all seats.
    bool old_fills_seats = false;
  };

  explicit PairedTest(const Rules& rules) : rules_(rules) { result_.measure = rules.measure; }

  /// Returns whether more games are needed.
  bool add(const GameRow& game, const PerSeat<bool>& absent = {});
  const PairedResult& result() const { return result_; }

 private:
  /// One block, or all the blocks of a variant.
  struct Sums {
    int count = 0;
    double new_merit = 0;
    double old_merit = 0;
    /// All players' points in a game.
    double points = 0;
  };

  void close_block(int variant);
  Estimate without_copies() const;
  void judge();
  bool rests_on_absence(Verdict verdict) const;
  bool is_mismatch() const;

  Rules rules_;
  // Their grain is one point, or one place.
  StratifiedSequence all_{1};
  StratifiedSequence distinct_{1};
  /// The distinct differences, each as a share of its games' points.
  ConfidenceSequence distinct_shares_;
  PairedResult result_;
  Sums block_;
  std::vector<Sums> variants_;
  /// The points of a game, with each variant weighted equally.
  double mean_points_ = 0;
  Fingerprint fingerprint_;
  std::unordered_set<std::int64_t> seen_;
  std::int64_t copies_in_a_row_ = 0;
  /// The largest difference that a game allows.
  double possible_ = 0;
  int index_in_group_ = 0;
  /// The mean over the groups.
  double last_place_ = 0;
  int new_entrant_ = nobody;
  /// For each entrant, the seats in which it was absent, less those in which it played.
  std::map<int, std::int64_t> absences_;
};

}  // namespace landgrab
