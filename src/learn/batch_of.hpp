#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "core/bot.hpp"
#include "core/error.hpp"
#include "core/worker_pool.hpp"
#include "learn/batch.hpp"
#include "match/fixture.hpp"

namespace landgrab {

/// Makes a seat's bot for a new game. It is empty for a learner's seat.
template <class G>
using BotMaker = std::function<std::unique_ptr<Bot<G>>(Seed)>;

/// One place in a batch, which plays one game after another.
template <Game G, class Encoding>
class BatchSlot {
 public:
  BatchSlot(Batch& batch, int index)
      : encoding_(batch.observations, index),
        actions_(batch.actions.part<typename Encoding::Action>(index)),
        action_size_(actions_.size() / batch.rewards.size()),
        rewards_(batch.rewards.part<float>(index).data()),
        ended_(batch.ended.part<std::int8_t>(index).data()) {}

  /// Starts the game that `landgrab play` would with that seed.
  void start(const Settings& options, std::span<const BotMaker<G>> makers, Seed seed) {
    const Fixture fixture{{}, seed};
    seed_ = seed;
    age_ = 0;
    seats_ = static_cast<int>(makers.size());
    referee_.emplace(options, seats_, fixture.referee_seed());
    for (int seat = 0, learner = 0; seat < seats_; ++seat) {
      bots_[seat] = makers[seat] ? makers[seat](fixture.seat_seed(seat)) : nullptr;
      if (!bots_[seat]) rewards_[learner++] = 0;
      if (bots_[seat] && bots_[seat]->wants_history()) referee_->keep_history();
    }
    rewarded_ = {};
    encoding_.start();
    begin_next_turn();
  }

  void step() {
    ++age_;
    for (int seat = 0, learner = 0; seat < seats_; ++seat) {
      const std::size_t first = bots_[seat] ? 0 : action_size_ * learner++;
      if (!referee_->awaits(seat)) continue;
      if (bots_[seat]) {
        ask_bot(seat);
      } else {
        Encoding::decode(*referee_, seat, actions_.subspan(first, action_size_), orders_[seat]);
      }
      if (referee_->submit(seat, orders_[seat], {})) referee_->retire(seat);
    }
    referee_->end_turn();
    const PerSeat<Score> scores = referee_->scores();
    for (int seat = 0, learner = 0; seat < seats_; ++seat) {
      if (!bots_[seat]) rewards_[learner++] = static_cast<float>(scores[seat] - rewarded_[seat]);
    }
    rewarded_ = scores;
    begin_next_turn();
  }

  bool has_ended() const { return has_ended_; }
  Seed seed() const { return seed_; }
  /// The steps since the game started.
  int age() const { return age_; }
  const PublicState& scene() const { return *referee_; }

 private:
  void ask_bot(int seat) {
    Notes unread;
    bots_[seat]->act(referee_->view(seat), orders_[seat], unread);
  }

  void begin_next_turn() {
    *ended_ = has_ended_ = !referee_->ending().empty();
    if (!has_ended_) referee_->begin_turn();
    encoding_.observe(*referee_);
  }

  std::optional<typename G::Referee> referee_;
  Encoding encoding_;
  std::span<const typename Encoding::Action> actions_;
  std::size_t action_size_;
  float* rewards_;
  std::int8_t* ended_;
  PerSeat<std::unique_ptr<Bot<G>>> bots_;
  PerSeat<typename G::Order> orders_{};
  PerSeat<Score> rewarded_{};
  Seed seed_ = 0;
  int seats_ = 0;
  int age_ = 0;
  bool has_ended_ = false;
};

template <Game G, class Encoding>
class BatchOf final : public Batch {
 public:
  BatchOf(const Setup& setup, std::vector<BotMaker<G>> makers)
      : Batch(setup, Encoding::action(setup.options),
              Encoding::observations(setup.options, static_cast<int>(makers.size()))),
        options_(setup.options),
        makers_(std::move(makers)),
        threads_(std::clamp(setup.threads, 1, setup.games)) {
    slots_.reserve(setup.games);
    for (int index = 0; index < setup.games; ++index) slots_.emplace_back(*this, index);
    reset(0);
  }

  void reset(Seed seed) override {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      slots_[index].start(options_, makers_, after(seed, index));
    }
  }

  void step(std::span<void* const> copies) override {
    check_actions();
    copies_ = copies;
    pool_.run();
  }

  const PublicState& scene(int game) const override { return slots_.at(game).scene(); }

  std::vector<std::pair<Seed, int>> seeds_and_ages() const override {
    std::vector<std::pair<Seed, int>> all;
    all.reserve(slots_.size());
    for (const BatchSlot<G, Encoding>& slot : slots_) all.emplace_back(slot.seed(), slot.age());
    return all;
  }

  void restart(int game, Seed seed) override { slots_.at(game).start(options_, makers_, seed); }

 private:
  /// Adds without overflow, by wrapping round.
  static Seed after(Seed seed, std::uint64_t count) { return static_cast<Seed>(seed + count); }

  void advance(std::size_t share) {
    const std::size_t first = slots_.size() * share / shares_;
    const std::size_t end = slots_.size() * (share + 1) / shares_;
    for (std::size_t index = first; index < end; ++index) {
      BatchSlot<G, Encoding>& slot = slots_[index];
      if (slot.has_ended()) {
        slot.start(options_, makers_, after(slot.seed(), slots_.size()));
      } else {
        slot.step();
      }
    }
    for (std::size_t index = 0; index < copies_.size(); ++index) {
      observations.at(index).copy_parts(first, end, copies_[index]);
    }
  }

  Settings options_;
  std::vector<BotMaker<G>> makers_;
  std::vector<BatchSlot<G, Encoding>> slots_;
  std::span<void* const> copies_;
  int threads_;
  /// The games are split into several shares for each thread, since games with bots may take very
  /// different times.
  int shares_ = 4 * threads_;
  WorkerPool pool_{threads_, shares_, [this](int share) { advance(share); }};
};

}  // namespace landgrab
