// The engine under learn.Env and learn.VectorEnv, and the conversions that they share with bots.

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "arrays.hpp"
#include "bound_features.hpp"
#include "core/error.hpp"
#include "learn/episode_batch.hpp"

namespace landgrab::python {
namespace {

using Actions = Array<std::int64_t>;

std::span<const std::int64_t> numbers_in(const Actions& actions) {
  return {actions.data(), static_cast<std::size_t>(actions.size())};
}

/// New arrays for observations, by name.
struct ObservationArrays {
  ObservationArrays(const std::vector<Tensor>& tensors, std::optional<int> rows) {
    for (const Tensor& tensor : tensors) {
      py::array array = new_array(tensor, rows);
      blocks.push_back(array.mutable_data());
      by_name[py::str(tensor.name)] = std::move(array);
    }
  }

  py::dict by_name;
  std::vector<void*> blocks;
};

/// An EpisodeBatch, with the arrays of its last observations.
class Episodes {
 public:
  Episodes(const BoundFeatures& features, const Fixture& fixture, int games, int threads,
           int reward)
      : features_(features),
        batch_(games, threads, static_cast<Reward>(reward), features.action(),
               features.observation_of(fixture)) {}

  void start(int game, const Fixture& fixture, int learner, const std::vector<int>& caller_seats,
             std::optional<std::string> replay) {
    EpisodeSetup setup{fixture, learner, {}, std::move(replay)};
    setup.caller_plays.at(learner) = true;
    for (const int seat : caller_seats) setup.caller_plays.at(seat) = true;
    lock()->replace(game, features_.make_episode(std::move(setup)));
  }

  /// Returns the observations in new arrays, and the games that wait for a Python opponent.
  py::tuple advance(const std::optional<Actions>& actions) {
    const auto batch = lock();
    if (actions) batch->give_actions(numbers_in(*actions));
    arrays_.emplace(batch->observation(), batch->games());
    return py::make_tuple(arrays_->by_name.attr("copy")(), run(false));
  }

  /// Goes on with the arrays that `advance` returned.
  std::vector<std::pair<int, int>> resume() {
    const auto batch = lock();
    return run(true);
  }

  /// The rewards, which games have terminated, which were truncated, and the indices of both.
  py::tuple take_outcomes() {
    const auto batch = lock();
    Array<double> rewards(batch->games());
    Array<bool> terminated(batch->games());
    Array<bool> truncated(batch->games());
    py::list ended;
    for (int game = 0; game < batch->games(); ++game) {
      const Episode& episode = batch->episode(game);
      rewards.mutable_data()[game] = batch->take_reward(game);
      terminated.mutable_data()[game] = episode.terminated();
      truncated.mutable_data()[game] = episode.truncated();
      if (episode.terminated() || episode.truncated()) ended.append(game);
    }
    return py::make_tuple(rewards, terminated, truncated, ended);
  }

  /// Advances one game, and returns its waiting seat.
  int advance_one(int game) {
    const auto batch = lock();
    batch->episode(game).advance();
    return batch->episode(game).waiting_seat();
  }

  void give_order(int game, py::handle reply) {
    const Reply parts(reply);
    const auto batch = lock();
    features_.give_order(waiting(game), parts);
  }

  void give_failure(int game, std::string detail) {
    const auto batch = lock();
    waiting(game).give_failure(std::move(detail));
  }

  py::object core(int game) { return features_.core_of(lock()->episode(game)); }

  /// Exclusive use of the batch, for as long as it lives.
  struct Lock {
    EpisodeBatch* operator->() const { return batch; }

    EpisodeBatch* batch;
    std::unique_lock<std::mutex> held;
  };

  /// `run` releases the GIL while it holds the lock, so waiting for the lock must release it too.
  Lock lock() {
    std::unique_lock held(mutex_, std::try_to_lock);
    if (!held) {
      const py::gil_scoped_release no_gil;
      held.lock();
    }
    return {&batch_, std::move(held)};
  }

 private:
  Episode& waiting(int game) {
    Episode& episode = batch_.episode(game);
    if (episode.waiting_seat() == nobody) throw InputError("game {} awaits no move", game);
    return episode;
  }

  std::vector<std::pair<int, int>> run(bool only_changes) {
    const py::gil_scoped_release no_gil;
    batch_.advance(arrays_.value().blocks, only_changes);
    std::vector<std::pair<int, int>> opponents;
    for (int game = 0; game < batch_.games(); ++game) {
      const Episode& episode = batch_.episode(game);
      const int seat = episode.waiting_seat();
      if (seat != nobody && seat != episode.setup().learner) opponents.emplace_back(game, seat);
    }
    return opponents;
  }

  const BoundFeatures& features_;
  EpisodeBatch batch_;
  std::optional<ObservationArrays> arrays_;
  std::mutex mutex_;
};

py::tuple space_of(const Tensor& tensor) {
  return py::make_tuple(tensor.name, new_array(tensor, std::nullopt).dtype(),
                        py::tuple(py::cast(tensor.shape)), tensor.low, tensor.high);
}

void bind_features(py::module_& module) {
  using Self = BoundFeatures;
  py::class_<Self>(module, "Features")
      .def("action_space", [](const Self& self) { return space_of(self.action()); })
      .def("observation_spaces",
           [](const Self& self, const Fixture& fixture) {
             py::list spaces;
             for (const Tensor& one : self.observation_of(fixture)) spaces.append(space_of(one));
             return spaces;
           })
      .def("observe",
           [](const Self& self, py::handle core, int seat) {
             const ObservationArrays arrays(self.observation_of(core), std::nullopt);
             self.observe(core, seat, arrays.blocks);
             return arrays.by_name;
           })
      .def("decode",
           [](const Self& self, py::handle core, int seat, const Actions& action) {
             const Tensor space = self.action();
             if (numbers_in(action).size() != space.size()) throw InputError("not one action");
             check_actions(space, numbers_in(action));
             return self.decode(core, seat, numbers_in(action));
           })
      .def("encode", [](const Self& self, py::handle core, int seat, py::handle plain) {
        const Tensor space = self.action();
        Actions action(new_array(space, std::nullopt));
        self.encode(core, seat, plain, {action.mutable_data(), space.size()});
        check_actions(space, numbers_in(action));
        return action;
      });
}

void bind_episodes(py::module_& module) {
  bind_features(module);
  using Self = Episodes;
  py::class_<Self>(module, "Episodes")
      .def(py::init<const BoundFeatures&, const Fixture&, int, int, int>())
      .def("start", &Self::start)
      .def("advance", &Self::advance)
      .def("resume", &Self::resume)
      .def("take_outcomes", &Self::take_outcomes)
      .def("advance_one", &Self::advance_one)
      .def("give_order", &Self::give_order)
      .def("give_failure", &Self::give_failure)
      .def("core", &Self::core)
      .def("give_action",
           [](Self& self, int game, const Actions& action) {
             self.lock()->give_action(game, numbers_in(action));
           })
      .def("take_reward", [](Self& self, int game) { return self.lock()->take_reward(game); })
      .def("actions_taken",
           [](Self& self, int game) {
             const auto batch = self.lock();
             const std::vector<std::int16_t>& actions = batch->actions_taken(game);
             return Array<std::int16_t>(std::ssize(actions), actions.data());
           })
      .def("scores",
           [](Self& self, int game) { return self.lock()->episode(game).state().scores(); })
      .def("failure",
           [](Self& self, int game) { return py::bytes(self.lock()->episode(game).failure()); })
      .def("render", [](Self& self, int game, bool as_picture) {
        return render(self.lock()->episode(game).state().board(), as_picture);
      });
  module.def("derive_seed", Random::derive);
}

const Binding episodes_binding("learn", bind_episodes);

}  // namespace
}  // namespace landgrab::python
