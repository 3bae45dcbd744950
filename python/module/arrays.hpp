#pragma once

#include <optional>

#include "bindings.hpp"
#include "core/tensor.hpp"

namespace landgrab::python {

/// A new array with the tensor's type and shape. With `rows`, it has a first axis of that length.
py::array new_array(const Tensor& tensor, std::optional<int> rows);

/// The tensor's values for every game, as an array that keeps `owner` alive.
py::array view_of(const Tensor& tensor, py::handle owner);

/// The board as text; or with `as_picture`, as an array of rows of red, green and blue bytes.
py::object render(const Frame& board, bool as_picture);

}  // namespace landgrab::python
