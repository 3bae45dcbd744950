#pragma once

#include <optional>
#include <unordered_set>

#include "arena/store/run_reader.hpp"
#include "match/fingerprint.hpp"
#include "stats/confidence_sequence.hpp"

namespace landgrab {

struct PairedResult {
  enum class Stop { verdict, max_games, copies };

  Verdict verdict = Verdict::undecided;
  Stop stop = Stop::max_games;
  Measure measure = Measure::score;
  /// NEW less OLD, in points or in places gained: above 0 is better.
  Estimate difference;
  double margin = 0;
  /// The mean score or place of each.
  double new_mean = 0;
  double old_mean = 0;
  /// The games that were looked at.
  GameRange games{0, 0};
  /// The distinct blocks, and those that only repeated one of them.
  union {
    std::int64_t blocks = 0;
    std::int64_t rounds;  // Its released name.
  };
  std::int64_t copies = 0;

  /// With the failures among its games.
  Json to_json(const RunReader& reader) const;
};

/// Weighs a comparison's games as they come, in order. A block is NEW in each seat in turn, and
/// then either OLD in each seat or one game with OLD in all of them.
class PairedTest {
 public:
  struct Rules {
    union {
      int games_per_block = 0;
      int games_per_round;  // Its released name.
    };
    Measure measure = Measure::score;
    /// By default 1% of OLD's mean score, or 0.02 places.
    std::optional<double> margin;
    /// No verdict comes before this many blocks.
    std::int64_t first_look = 1;
    /// The blocks in which every variant meets every arrangement of the field.
    std::int64_t cycle = 1;
  };

  explicit PairedTest(const Rules& rules) : rules_(rules) { finding_.measure = rules.measure; }

  /// Returns whether more games are needed.
  bool add(const GameRow& game);
  const PairedResult& finding() const { return finding_; }

 private:
  struct Block {
    int games = 0;
    double new_merit = 0;
    double old_merit = 0;
    Fingerprint course;
  };

  void close_block();
  void judge();

  Rules rules_;
  // Their grain is one point, or one place.
  ConfidenceSequence all_{1};
  ConfidenceSequence distinct_{1};
  PairedResult finding_;
  Block block_;
  std::unordered_set<std::int64_t> courses_;
  std::int64_t copies_in_a_row_ = 0;
  /// The largest difference that a game allows.
  double possible_ = 0;
};

}  // namespace landgrab
