// The engine under learn.BatchEnv and learn.ParallelEnv.

#include "learn/batch.hpp"

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "arrays.hpp"
#include "bound_game.hpp"

namespace landgrab::python {
namespace {

/// A batch with a lock, since without the GIL nothing else would keep two threads out of it.
struct GuardedBatch {
  template <class Work>
  auto use(Work work) {
    const py::gil_scoped_release no_gil;
    const std::lock_guard lock(mutex);
    return work(*batch);
  }

  std::unique_ptr<Batch> batch;
  std::mutex mutex;
};

std::unique_ptr<GuardedBatch> make_batch(const BoundGame& game, std::string_view options,
                                         std::vector<std::optional<std::string>> bots, int games,
                                         int threads) {
  auto guarded = std::make_unique<GuardedBatch>();
  guarded->batch = game.features().make_batch(
      {options_from(game.rules().info(), options), std::move(bots), games, threads});
  return guarded;
}

py::list views_of(const py::object& self) {
  const Batch& batch = *self.cast<GuardedBatch&>().batch;
  py::list views;
  const auto add = [&](const Tensor& tensor) {
    views.append(py::make_tuple(tensor.name, view_of(tensor, self), tensor.low, tensor.high));
  };
  for (const Tensor* tensor : {&batch.actions, &batch.rewards, &batch.ended}) add(*tensor);
  for (const Tensor& tensor : batch.observations) add(tensor);
  return views;
}

py::list step_and_copy(GuardedBatch& self) {
  py::list arrays;
  std::vector<void*> blocks;
  for (const Tensor& tensor : self.batch->observations) {
    py::array array = new_array(tensor, self.batch->games());
    blocks.push_back(array.mutable_data());
    arrays.append(array);
  }
  self.use([&](Batch& all) { all.step(blocks); });
  return arrays;
}

void bind_batch(py::module_& module) {
  using Self = GuardedBatch;
  py::class_<Self>(module, "Batch")
      .def(py::init(&make_batch))
      .def("tensors", views_of)
      .def("reset", [](Self& self, Seed seed) { self.use([=](Batch& all) { all.reset(seed); }); })
      .def("step", [](Self& self) { self.use([](Batch& all) { all.step({}); }); })
      .def("step_and_copy", step_and_copy)
      .def("restart", [](Self& self, int game,
                         Seed seed) { self.use([=](Batch& all) { all.restart(game, seed); }); })
      .def("seeds_and_ages",
           [](Self& self) { return self.use([](Batch& all) { return all.seeds_and_ages(); }); })
      .def("render", [](Self& self, int game, bool as_picture) {
        return render(self.use([=](Batch& all) { return all.scene(game).board(); }), as_picture);
      });
}

const Binding batch_binding("learn", bind_batch);

}  // namespace
}  // namespace landgrab::python
