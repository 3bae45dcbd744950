// landgrab._core. The package wraps it, and checks types and shapes first; options and results
// cross as JSON text. landgrab/_core.pyi declares what is here.

#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <nlohmann/json.hpp>

#include "core/game.hpp"

namespace landgrab::python {

namespace py = pybind11;

template <class Value>
using Array = py::array_t<Value, py::array::c_style | py::array::forcecast>;

inline Settings options_from(const GameInfo& game, std::string_view json) {
  return Settings(game.options).set_all(parse_json_object(json));
}

void bind_voronoi(py::module_& module);
void bind_bttc(py::module_& module);
void bind_match(py::module_& module);
void bind_records(py::module_& module);
void bind_batch(py::module_& module);

}  // namespace landgrab::python
