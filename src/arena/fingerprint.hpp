#pragma once

#include <cstdint>

#include "match/spectator.hpp"

namespace landgrab {

/// A hash of the course of a game: its first and last board, and the scores after every turn.
/// Final scores alone would take two different routs for the same game.
class Fingerprint final : public Spectator {
 public:
  void started(const Scene& scene) override { add(scene.snapshot()); }
  void turn_played(const Scene& scene, int /*turn*/, std::span<const Answer> /*answers*/) override {
    for (const Score score : scene.scores()) add(score);
  }
  void finished(const Scene& scene, const Result& /*result*/) override { add(scene.snapshot()); }

  void add(std::int64_t number) { hash_ = Random::derive(hash_, number); }
  std::int64_t value() const { return hash_; }

 private:
  /// The cells follow from the pieces' paths, which the scores trace.
  void add(const Snapshot& board) {
    for (const auto& [cell, seat] : board.pieces) {
      for (const int number : {cell.x, cell.y, seat}) add(number);
    }
  }

  std::int64_t hash_ = 0;
};

}  // namespace landgrab
