#include "learn/batch.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"

namespace landgrab {

Batch::Batch(const Setup& setup, Tensor action, std::vector<Tensor> seen)
    : actions(std::move(action)), observations(std::move(seen)) {
  const auto learners =
      static_cast<int>(std::ranges::count_if(setup.bots, [](const auto& bot) { return !bot; }));
  if (learners == 0) throw InputError("every seat has a bot, so none is left for a learner");
  if (setup.games < 1 || setup.games > max_games) {
    throw InputError("a batch has 1 to {} games, not {}", max_games, setup.games);
  }
  actions.shape.insert(actions.shape.begin(), learners);
  rewards = Tensor::of<float>("rewards", {learners}, -HUGE_VAL, HUGE_VAL);
  ended = Tensor::of<std::int8_t>("ended", {}, 0, 1);

  std::vector<Tensor*> all{&actions, &rewards, &ended};
  for (Tensor& tensor : observations) all.push_back(&tensor);
  std::size_t count = 0;
  for (const Tensor* tensor : all) count += tensor->size() * setup.games;
  if (count > max_values) {
    throw InputError("these games need {} numbers in their arrays, and the limit is {}: use fewer",
                     count, max_values);
  }
  for (Tensor* tensor : all) {
    std::visit([&](auto& values) { values.resize(tensor->size() * setup.games); }, tensor->values);
  }
}

std::vector<std::pair<Seed, int>> Batch::seeds_and_ages() const {
  throw InputError("this batch cannot be saved");
}

void Batch::restart(int /*game*/, Seed /*seed*/) { throw InputError("this batch cannot be saved"); }

int Batch::games() const {
  return static_cast<int>(std::get<std::vector<std::int8_t>>(ended.values).size());
}

void Batch::check_actions() const {
  const auto check = [this]<class Value>(const std::vector<Value>& values) {
    const auto low = static_cast<Value>(actions.low);
    const auto high = static_cast<Value>(actions.high);
    // The rules give every finite real a meaning, and a policy's output is seldom clipped.
    constexpr bool is_real = std::is_floating_point_v<Value>;
    const auto wrong = std::ranges::find_if(values, [=](Value value) {
      return is_real ? !std::isfinite(value) : value < low || value > high;
    });
    if (wrong == values.end()) return;
    throw InputError("an action must be {}, not {} (in game {})",
                     is_real ? "finite" : fmt::format("from {} to {}", low, high), *wrong,
                     (wrong - values.begin()) / actions.size());
  };
  std::visit(check, actions.values);
}

}  // namespace landgrab
