// The engine under all of landgrab.learn's environments.

#include "learn/batch.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arrays.hpp"
#include "bound_features.hpp"
#include "core/error.hpp"

namespace landgrab::python {
namespace {

/// Pairs of a game and a seat.
using Waiting = std::vector<std::pair<int, int>>;

/// A Batch with the arrays of its last observations, and a lock, since without the GIL nothing else
/// would keep two threads out of it.
class GuardedBatch {
 public:
  GuardedBatch(const BoundFeatures& features, const Fixture& fixture, bool is_own_view, int games,
               int learners, int threads, int reward, bool restarts)
      : features_(features),
        batch_(features.make_batch(
            fixture, is_own_view,
            {games, learners, threads, static_cast<Reward>(reward), restarts})) {
    if (!is_own_view) kept_.emplace(batch_->observation(), batch_->rows());
  }

  /// Exclusive use of the batch, for as long as it lives.
  struct Lock {
    Batch* operator->() const { return batch; }

    Batch* batch;
    std::unique_lock<std::mutex> held;
  };

  /// A step releases the GIL while it holds the lock, so waiting for the lock must release it too.
  Lock lock() {
    std::unique_lock held(mutex_, std::try_to_lock);
    if (!held) {
      const py::gil_scoped_release no_gil;
      held.lock();
    }
    return {batch_.get(), std::move(held)};
  }

  /// Returns the observations, and the opponents that have to move. The observations are new
  /// arrays, unless `copies` is false in a batch of the raw view.
  py::tuple step(const std::optional<py::array>& actions, bool copies) {
    const auto batch = lock();
    std::optional<py::array> numbers;
    if (actions) numbers = as_tensors(*actions, batch->action(), batch->rewards().size());
    Batch::Arrays arrays;
    if (kept_) arrays.observations = kept_->blocks;
    if (copies || !kept_) {
      fresh_.emplace(batch->observation(), batch->rows());
      (kept_ ? arrays.copies : arrays.observations) = fresh_->blocks;
    }
    {
      const void* data = numbers ? numbers->data() : nullptr;
      const py::gil_scoped_release no_gil;
      batch->step(data, std::move(arrays));
    }
    return py::make_tuple((copies || !kept_ ? fresh_ : kept_)->by_name.attr("copy")(), waiting());
  }

  /// Goes on with the arrays that `step` returned.
  Waiting resume() {
    const auto batch = lock();
    const py::gil_scoped_release no_gil;
    batch->resume();
    return waiting();
  }

  std::vector<int> ended_games() {
    const auto batch = lock();
    std::vector<int> games;
    for (int game = 0; const std::int8_t has_ended : batch->ended()) {
      if (has_ended != 0) games.push_back(game);
      ++game;
    }
    return games;
  }

  void give_order(int game, py::handle reply) {
    const Reply parts(reply);
    const auto batch = lock();
    features_.give_order(*batch_, game, parts);
  }

  py::object core(int game) {
    const auto batch = lock();
    return features_.core_of(*batch_, game);
  }

 private:
  Waiting waiting() const {
    Waiting opponents;
    for (int game = 0; const int seat : batch_->waiting()) {
      if (seat != nobody) opponents.emplace_back(game, seat);
      ++game;
    }
    return opponents;
  }

  const BoundFeatures& features_;
  std::unique_ptr<Batch> batch_;
  std::optional<NamedArrays> kept_;
  std::optional<NamedArrays> fresh_;
  std::mutex mutex_;
};

/// The rewards and which games have ended, as arrays that each step overwrites.
py::tuple outcome_views(const py::object& self) {
  const auto batch = self.cast<GuardedBatch&>().lock();
  return py::make_tuple(
      py::array(std::ssize(batch->rewards()), batch->rewards().data(), self),
      py::array(py::dtype::of<bool>(), std::ssize(batch->ended()), batch->ended().data(), self));
}

void set_up(GuardedBatch& self, int game, const Fixture& fixture, std::vector<int> learners,
            const std::vector<int>& caller_seats, std::optional<std::string> replay) {
  EpisodeSetup setup{fixture, std::move(learners), {}, std::move(replay)};
  for (const int seat : caller_seats) setup.caller_plays.at(seat) = true;
  self.lock()->set_up(game, std::move(setup));
}

void restart_all(GuardedBatch& self, Seed seed) {
  const auto batch = self.lock();
  // Unsigned, so that it wraps round.
  auto next = static_cast<std::uint64_t>(seed);
  for (int game = 0; game < batch->setup().games; ++game) {
    batch->restart(game, static_cast<Seed>(next++));
  }
}

void bind_batch(py::module_& module) {
  using Self = GuardedBatch;
  py::class_<Self>(module, "Batch")
      .def(py::init<const BoundFeatures&, const Fixture&, bool, int, int, int, int, bool>())
      .def("set_up", set_up)
      .def("restart_all", restart_all)
      .def("step", &Self::step)
      .def("resume", &Self::resume)
      .def("outcome_views", outcome_views)
      .def("ended_games", &Self::ended_games)
      .def("give_order", &Self::give_order)
      .def("give_action",
           [](Self& self, int game, const py::array& action) {
             const auto batch = self.lock();
             batch->give_action(game, as_tensors(action, batch->action(), 1).data());
           })
      .def("give_failure", [](Self& self, int game,
                              const std::string& why) { self.lock()->give_failure(game, why); })
      .def("history",
           [](Self& self, int game) {
             const auto batch = self.lock();
             const std::span bytes = batch->history(game);
             return py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size());
           })
      .def("repeat",
           [](Self& self, int game, std::string_view history) {
             self.lock()->repeat(game, std::as_bytes(std::span(history)));
           })
      .def("core", &Self::core)
      .def("seed", [](Self& self, int game) { return self.lock()->seed(game); })
      .def("is_over", [](Self& self, int game) { return self.lock()->is_over(game); })
      .def("scores", [](Self& self, int game) { return self.lock()->state(game).scores(); })
      .def("failure", [](Self& self, int game) { return py::bytes(self.lock()->failure(game)); })
      .def("render", [](Self& self, int game, bool as_picture) {
        return render(self.lock()->state(game).board(), as_picture);
      });
  module.def("derive_seed", Random::derive);
}

const Binding batch_binding("learn", bind_batch);

}  // namespace
}  // namespace landgrab::python
