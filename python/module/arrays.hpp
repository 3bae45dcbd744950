#pragma once

#include <optional>
#include <vector>

#include "bindings.hpp"
#include "core/tensor.hpp"

namespace landgrab::python {

py::dtype dtype_of(const Tensor& tensor);

/// A new array with the tensor's type and shape. With `rows`, it has a first axis of that length.
py::array new_array(const Tensor& tensor, std::optional<int> rows);

/// `given` in one block of the tensor's type. Throws InputError unless it fills `count` of them.
py::array as_tensors(const py::array& given, const Tensor& tensor, std::size_t count);

/// A new array for each tensor, with a first axis of `rows`.
struct NamedArrays {
  NamedArrays(const std::vector<Tensor>& tensors, int rows);

  py::dict by_name;
  std::vector<void*> blocks;
};

/// The board as text; or with `as_picture`, as an array of rows of red, green and blue bytes.
py::object render(const Frame& board, bool as_picture);

}  // namespace landgrab::python
