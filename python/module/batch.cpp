#include <mutex>

#include "bindings.hpp"
#include "catalog/catalog.hpp"
#include "learn/batch.hpp"
#include "show/text/board_text.hpp"

namespace landgrab::python {
namespace {

/// Without the GIL, nothing else would keep two threads out of one batch.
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

std::unique_ptr<GuardedBatch> make_batch(std::string_view name, std::string_view options,
                                         std::vector<std::optional<std::string>> bots, int games,
                                         int threads) {
  const AnyGame& game = game_named(name);
  auto guarded = std::make_unique<GuardedBatch>();
  guarded->batch =
      game.batch({options_from(game.info(), options), std::move(bots), games, threads});
  return guarded;
}

/// A view that keeps `owner` alive; or without one, a new array to be filled.
py::array array_for(const Tensor& tensor, py::handle owner = {}) {
  const auto array = [&]<class Value>(const std::vector<Value>& values) {
    std::vector<py::ssize_t> shape(tensor.shape.begin(), tensor.shape.end());
    shape.insert(shape.begin(), static_cast<py::ssize_t>(values.size() / tensor.size()));
    return py::array(py::dtype::of<Value>(), shape, owner ? values.data() : nullptr, owner);
  };
  return std::visit(array, tensor.values);
}

py::tuple view_of(const Tensor& tensor, py::handle owner) {
  return py::make_tuple(tensor.name, array_for(tensor, owner), tensor.low, tensor.high);
}

py::list views_of(const py::object& self) {
  const Batch& batch = *self.cast<GuardedBatch&>().batch;
  py::list views;
  for (const Tensor* tensor : {&batch.actions, &batch.rewards, &batch.ended}) {
    views.append(view_of(*tensor, self));
  }
  for (const Tensor& tensor : batch.observations) views.append(view_of(tensor, self));
  return views;
}

py::list step_and_copy(GuardedBatch& self) {
  py::list arrays;
  std::vector<void*> blocks;
  for (const Tensor& tensor : self.batch->observations) {
    py::array array = array_for(tensor);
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
      .def("text", [](Self& self, int game) {
        return self.use([=](Batch& all) { return board_text(all.scene(game).board(), {}); });
      });
}

const Binding batch_binding("", bind_batch);

}  // namespace
}  // namespace landgrab::python
