#include "support/slow_bttc.hpp"

#include <algorithm>
#include <bit>

namespace landgrab::slow {
namespace {

using Cells = std::array<char, bttc::area>;

using bttc::index_of;

char mark_of(int seat) { return static_cast<char>('0' + seat); }

void fill_regions(Cells& cells) {
  std::array<bool, bttc::area> seen{};
  std::vector<Cell> region;
  for (int start = 0; start < bttc::area; ++start) {
    if (cells[start] != '.' || seen[start]) continue;
    seen[start] = true;
    region.assign(1, {start % bttc::width, start / bttc::width});
    bool on_border = false;
    unsigned neighbours = 0;
    for (std::size_t next = 0; next < region.size(); ++next) {
      for (int around = 0; around < 9; ++around) {
        const Cell cell{region[next].x + around % 3 - 1, region[next].y + around / 3 - 1};
        if (!bttc::on_grid(cell)) {
          on_border = true;
        } else if (cells[index_of(cell)] != '.') {
          neighbours |= 1U << (cells[index_of(cell)] - '0');
        } else if (!seen[index_of(cell)]) {
          seen[index_of(cell)] = true;
          region.push_back(cell);
        }
      }
    }
    if (on_border || std::popcount(neighbours) != 1) continue;
    for (const Cell cell : region) cells[index_of(cell)] = mark_of(std::countr_zero(neighbours));
  }
}

}  // namespace

int BackToTheCode::Round::count(char mark) const {
  return static_cast<int>(std::ranges::count(cells, mark));
}

BackToTheCode::BackToTheCode(const std::vector<Cell>& starts)
    : players_(static_cast<int>(starts.size())), rounds_(1) {
  std::fill_n(alive_.begin(), players_, true);
  rounds_[0].cells.fill('.');
  std::ranges::copy(starts, rounds_[0].pawns.begin());
  take_cells(rounds_[0]);
}

bool BackToTheCode::is_legal(int seat, const bttc::Order& order) const {
  if (!order.goes_back) return bttc::on_grid(order.target);
  return !went_back_[seat] && order.rounds >= 1 && order.rounds <= 25;
}

void BackToTheCode::play(const PerSeat<std::optional<bttc::Order>>& orders) {
  Round next = now();
  int back = 0;
  for (int seat = 0; seat < players_; ++seat) {
    alive_[seat] = alive_[seat] && orders[seat] && is_legal(seat, *orders[seat]);
    if (!alive_[seat]) continue;
    Cell& pawn = next.pawns[seat];
    if (orders[seat]->goes_back) {
      went_back_[seat] = true;
      back += orders[seat]->rounds;
    } else if (orders[seat]->target.x != pawn.x) {
      pawn.x += std::clamp(orders[seat]->target.x - pawn.x, -1, 1);
    } else {
      pawn.y += std::clamp(orders[seat]->target.y - pawn.y, -1, 1);
    }
  }
  const bool active = back > 0 || next.pawns != now().pawns;
  ever_active_ = ever_active_ || active;
  still_rounds_ = active ? 0 : still_rounds_ + 1;
  if (back > 0 && next_round() > 1) {
    rounds_.resize(std::max(1, next_round() - back));
  } else {
    take_cells(next);
    rounds_.push_back(next);
  }

  if (was_settled_) {
    ending_ = "ranking_settled";
  } else if (still_rounds_ == (ever_active_ ? 25 : 26)) {
    ending_ = "inactivity";
  } else if (std::ranges::count(alive_, true) == 0) {
    ending_ = "all_out";
  } else if (next_round() > std::array{350, 300, 250}[players_ - 2]) {
    ending_ = "round_limit";
  }
  was_settled_ = settled();
}

void BackToTheCode::take_cells(Round& round) const {
  for (int seat = 0; seat < players_; ++seat) {
    bool alone = alive_[seat];
    for (int other = 0; other < players_; ++other) {
      if (other != seat && alive_[other] && round.pawns[other] == round.pawns[seat]) alone = false;
    }
    char& cell = round.cells[index_of(round.pawns[seat])];
    if (alone && cell == '.') cell = mark_of(seat);
  }
  fill_regions(round.cells);
}

bool BackToTheCode::settled() const {
  int undoable = 0;
  for (int seat = 0; seat < players_; ++seat) {
    if (alive_[seat] && !went_back_[seat]) undoable += 25;
  }
  if (undoable >= next_round()) return false;
  const Round& then = rounds_[next_round() - undoable - 1];
  const int neutral = then.count('.');
  std::vector<std::pair<int, int>> high_low;
  for (int seat = 0; seat < players_; ++seat) {
    const int low = then.count(mark_of(seat));
    high_low.emplace_back(alive_[seat] ? low + neutral : now().count(mark_of(seat)), low);
  }
  std::ranges::sort(high_low, std::greater());
  for (int place = 1; place < players_; ++place) {
    const auto [first_high, first_low] = high_low[place - 1];
    const auto [high, low] = high_low[place];
    if (high >= first_low && !(first_high == first_low && high == low)) return false;
  }
  return true;
}

}  // namespace landgrab::slow
