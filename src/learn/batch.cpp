#include "learn/batch.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

const BatchSetup& checked(const BatchSetup& setup) {
  if (setup.games >= 1 && setup.games <= Batch::max_games) return setup;
  throw InputError("a batch has 1 to {} games, not {}", Batch::max_games, setup.games);
}

}  // namespace

void check_actions(const Tensor& space, const void* actions, std::size_t games,
                   std::size_t learners) {
  const auto check = [&]<class Value>(Value /*zero*/) {
    constexpr bool is_real = std::is_floating_point_v<Value>;
    const std::span values(static_cast<const Value*>(actions), games * learners * space.size());
    const auto high = static_cast<Value>(space.high);
    const auto wrong = std::ranges::find_if(values, [=](Value value) {
      return is_real ? !std::isfinite(value) : value < 0 || value > high;
    });
    if (wrong == values.end()) return;
    const auto game = (wrong - values.begin()) / (learners * space.size());
    throw InputError("an action must be {}, not {}{}",
                     is_real ? "finite" : fmt::format("from 0 to {}", high), *wrong,
                     games > 1 ? fmt::format(" (in game {})", game) : "");
  };
  std::visit(check, space.zero);
}

Batch::Batch(const BatchSetup& setup, Tensor action, std::vector<Tensor> observation,
             bool is_own_view)
    : setup_(checked(setup)),
      rows_per_game_(is_own_view ? setup.learners : 1),
      waiting_(setup.games, nobody),
      ended_(setup.games),
      rewards_(static_cast<std::size_t>(setup.games) * setup.learners),
      action_(std::move(action)),
      observation_(std::move(observation)),
      // Several shares for each thread, since games may take very different times.
      shares_(std::min(4 * setup.threads, setup.games)),
      pool_(std::min(setup.threads, setup.games), shares_,
            [this](int share) { advance_share(share); }) {
  std::size_t count = action_.size() * rewards_.size();
  for (const Tensor& tensor : observation_) {
    count += tensor.size() * rows();
    row_bytes_.push_back(tensor.bytes());
  }
  if (count > max_values) {
    throw InputError("these games need {} numbers in their arrays, and the limit is {}: use fewer",
                     count, max_values);
  }
}

void Batch::step(const void* actions, Arrays arrays) {
  if (actions != nullptr) check_actions(action_, actions, setup_.games, setup_.learners);
  actions_ = actions;
  arrays_ = std::move(arrays);
  is_resuming_ = false;
  pool_.run();
}

void Batch::resume() {
  if (arrays_.observations.empty()) throw InputError("the batch has taken no step");
  actions_ = nullptr;
  is_resuming_ = true;
  pool_.run();
}

void Batch::advance_share(int share) {
  const int first = setup_.games * share / shares_;
  const int end = setup_.games * (share + 1) / shares_;
  advance(first, end);
  for (std::size_t index = 0; index < arrays_.copies.size(); ++index) {
    const std::size_t bytes = rows_per_game_ * row_bytes_[index];
    std::memcpy(static_cast<std::byte*>(arrays_.copies[index]) + first * bytes,
                static_cast<std::byte*>(arrays_.observations[index]) + first * bytes,
                (end - first) * bytes);
  }
}

double Batch::lead_or_rank(const PerSeat<Score>& scores, int seats, int seat, bool is_over) const {
  Score best_opponent = std::numeric_limits<Score>::min();
  int wins_less_losses = 0;
  for (int other = 0; other < seats; ++other) {
    if (other == seat) continue;
    best_opponent = std::max(best_opponent, scores[other]);
    wins_less_losses += static_cast<int>(std::clamp<Score>(scores[seat] - scores[other], -1, 1));
  }
  if (setup_.reward == Reward::lead) return static_cast<double>(scores[seat] - best_opponent);
  return is_over ? wins_less_losses / (seats - 1.0) : 0;
}

std::string Batch::failure_text(const PlayerResult* player) {
  if (player == nullptr) return "";
  return fmt::format("{} is out ({}): {}{}{}", quote(player->bot), name_of(player->status),
                     player->detail, player->last_stderr.empty() ? "" : "\n", player->last_stderr);
}

}  // namespace landgrab
