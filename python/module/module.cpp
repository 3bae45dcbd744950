#include "bindings.hpp"
#include "core/error.hpp"
#include "core/version.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace landgrab::python;
  py::register_exception<landgrab::InputError>(module, "InputError", PyExc_ValueError).doc() =
      "A value or a file that landgrab cannot use. The message names the cause.";
  module.attr("version") = landgrab::version();
  bind_voronoi(module);
  bind_bttc(module);
  bind_match(module);
  bind_records(module);
  bind_batch(module);
}
