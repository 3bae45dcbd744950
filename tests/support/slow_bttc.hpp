#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "bttc/order.hpp"
#include "bttc/state.hpp"

namespace landgrab::slow {

/// Back to the Code, written straight from the rules: a grid of characters, a copy of it for each
/// round, and a search of every neutral region after every step.
class BackToTheCode {
 public:
  struct Round {
    std::array<char, bttc::area> cells{};
    PerSeat<Cell> pawns{};

    int count(char mark) const;
  };

  explicit BackToTheCode(const std::vector<Cell>& starts);

  /// A living player without an order is eliminated.
  void play(const PerSeat<std::optional<bttc::Order>>& orders);

  const Round& now() const { return rounds_.back(); }
  int next_round() const { return static_cast<int>(rounds_.size()); }
  bool alive(int seat) const { return alive_[seat]; }
  const std::string& ending() const { return ending_; }

 private:
  bool is_legal(int seat, const bttc::Order& order) const;
  void take_cells(Round& round) const;
  bool settled() const;

  int players_;
  std::vector<Round> rounds_;
  PerSeat<bool> alive_{};
  PerSeat<bool> went_back_{};
  int still_rounds_ = 0;
  bool ever_active_ = false;
  bool was_settled_ = false;
  std::string ending_;
};

}  // namespace landgrab::slow
