#include "learn/episode_batch.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "learn/batch.hpp"

namespace landgrab {
namespace {

int checked_game_count(int games) {
  if (games >= 1 && games <= Batch::max_games) return games;
  throw InputError("a batch has 1 to {} games, not {}", Batch::max_games, games);
}

}  // namespace

void check_actions(const Tensor& space, std::span<const std::int64_t> actions) {
  const auto high = static_cast<std::int64_t>(space.high);
  const auto wrong =
      std::ranges::find_if(actions, [=](std::int64_t value) { return value < 0 || value > high; });
  if (wrong == actions.end()) return;
  const auto game = (wrong - actions.begin()) / space.size();
  throw InputError("an action must be from 0 to {}, not {}{}", high, *wrong,
                   actions.size() > space.size() ? fmt::format(" (in game {})", game) : "");
}

EpisodeBatch::EpisodeBatch(int games, int threads, Reward reward, Tensor action,
                           std::vector<Tensor> observation)
    : reward_(reward),
      action_(std::move(action)),
      observation_(std::move(observation)),
      slots_(checked_game_count(games)),
      // Several shares for each thread, since games may take very different times.
      shares_(std::clamp(4 * threads, 1, games)),
      pool_(std::min(threads, games), shares_, [this](int share) { advance_share(share); }) {
  std::size_t count = 0;
  for (const Tensor& tensor : observation_) {
    count += tensor.size() * games;
    const auto value_bytes = [](const auto& values) { return sizeof values[0]; };
    row_bytes_.push_back(tensor.size() * std::visit(value_bytes, tensor.values));
  }
  if (count > Batch::max_values) {
    throw InputError("these games need {} numbers in their arrays, and the limit is {}: use fewer",
                     count, Batch::max_values);
  }
}

void EpisodeBatch::replace(int game, std::unique_ptr<Episode> episode) {
  Slot& slot = slots_.at(game);
  slot.episode = std::move(episode);
  slot.actions.clear();
  slot.rewarded = 0;
  slot.is_new = true;
}

Episode& EpisodeBatch::episode(int game) {
  const auto& episode = slots_.at(game).episode;
  if (!episode) throw InputError("game {} has not been started", game);
  return *episode;
}

void EpisodeBatch::give_actions(std::span<const std::int64_t> actions) {
  const std::size_t size = action_.size();
  if (actions.size() != size * slots_.size()) throw InputError("each game needs one action");
  check_actions(action_, actions);
  for (int game = 0; game < games(); ++game) {
    if (episode(game).waiting_seat() != nobody)
      give_action(game, actions.subspan(game * size, size));
  }
}

void EpisodeBatch::give_action(int game, std::span<const std::int64_t> action) {
  Episode& waiting = episode(game);
  if (waiting.waiting_seat() == nobody || action.size() != action_.size()) {
    throw InputError("game {} is not waiting for such an action", game);
  }
  check_actions(action_, action);
  if (waiting.waiting_seat() == waiting.setup().learner) {
    for (const std::int64_t number : action) {
      slots_[game].actions.push_back(static_cast<std::int16_t>(number));
    }
  }
  waiting.give_action(action);
}

void EpisodeBatch::advance(std::span<void* const> arrays, bool only_changes) {
  arrays_ = arrays;
  only_changes_ = only_changes;
  pool_.run();
}

void EpisodeBatch::advance_share(int share) {
  std::vector<void*> rows(arrays_.size());
  for (int game = games() * share / shares_; game < games() * (share + 1) / shares_; ++game) {
    Episode& current = episode(game);
    if (only_changes_ && current.waiting_seat() != nobody) continue;
    current.advance();
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rows[index] = static_cast<std::byte*>(arrays_[index]) + game * row_bytes_[index];
    }
    const int seat = current.waiting_seat();
    current.observe(seat == nobody ? current.setup().learner : seat, rows);
  }
}

double EpisodeBatch::take_reward(int game) {
  const Episode& current = episode(game);
  Slot& slot = slots_[game];
  // The scores that a position starts with were not earned by the learner. Those of an opening are
  // paid in the first step, so that the rewards add up to the final value.
  if (std::exchange(slot.is_new, false)) {
    if (current.setup().fixture.position) slot.rewarded = value_of(current);
    return 0;
  }
  const double before = std::exchange(slot.rewarded, value_of(current));
  return slot.rewarded - before;
}

double EpisodeBatch::value_of(const Episode& episode) const {
  const PerSeat<Score> scores = episode.state().scores();
  const int learner = episode.setup().learner;
  const auto seats = static_cast<int>(episode.setup().fixture.bots.size());
  Score best_opponent = std::numeric_limits<Score>::min();
  int wins_less_losses = 0;
  for (int seat = 0; seat < seats; ++seat) {
    if (seat == learner) continue;
    best_opponent = std::max(best_opponent, scores[seat]);
    wins_less_losses += static_cast<int>(std::clamp<Score>(scores[learner] - scores[seat], -1, 1));
  }
  if (reward_ == Reward::score) return static_cast<double>(scores[learner]);
  if (reward_ == Reward::lead) return static_cast<double>(scores[learner] - best_opponent);
  return episode.terminated() ? wins_less_losses / (seats - 1.0) : 0;
}

}  // namespace landgrab
