// The extension module landgrab._core. The package wraps it, and checks types and shapes first.
// Options and results cross as JSON text. The stubs in landgrab/_core/ declare what is here.

#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/game.hpp"

namespace landgrab::python {

namespace py = pybind11;

template <class Value>
using Array = py::array_t<Value, py::array::c_style | py::array::forcecast>;

/// A constant of this type adds one file's classes and functions to the module:
///
///     const Binding search_binding("bttc_search", bind_search);
///
/// passes `landgrab._core.bttc_search` to `bind_search`. An empty name means `_core` itself.
struct Binding {
  using Function = void (*)(py::module_&);
  Binding(const char* submodule, Function bind);
};

/// Sets options from a JSON object. The InputError spells their names as Python does, with `_`.
Settings& set_options(Settings& options, std::string_view json);

inline Settings options_from(const GameInfo& game, std::string_view json) {
  Settings options(game.options);
  return set_options(options, json);
}

}  // namespace landgrab::python
