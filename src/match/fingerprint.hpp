#pragma once

#include <cstdint>

#include "match/spectator.hpp"

namespace landgrab {

/// A hash of the course of a game: its first and last board, and the scores after every turn.
/// Final scores alone would take two different routs for the same game.
class Fingerprint final : public Spectator {
 public:
  void started(const PublicState& state) override { add(state.board()); }
  void turn_played(const PublicState& state, int /*turn*/,
                   std::span<const Answer> /*answers*/) override {
    for (const Score score : state.scores()) add(score);
  }
  void finished(const PublicState& state, const Result& /*result*/) override {
    add(state.board());
    if (state.digest() != 0) add(state.digest());
  }

  void add(std::int64_t number) { hash_ = Random::derive(hash_, number); }
  std::int64_t value() const { return hash_; }

 private:
  /// The cells follow from the pieces' paths, which the scores trace.
  void add(const Frame& board) {
    for (const Frame::Piece& piece : board.pieces) {
      for (const int number : {piece.cell().x, piece.cell().y, piece.seat}) add(number);
    }
  }

  std::int64_t hash_ = 0;
};

}  // namespace landgrab
