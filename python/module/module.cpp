#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bindings.hpp"
#include "core/error.hpp"
#include "core/version.hpp"

namespace landgrab::python {
namespace {

std::vector<std::pair<std::string, Binding::Function>>& all_bindings() {
  static std::vector<std::pair<std::string, Binding::Function>> bindings;
  return bindings;
}

void spell_with_underscores(std::string_view name, std::string& message) {
  if (name.empty()) return;
  for (std::size_t at = message.find(name); at != std::string::npos;
       at = message.find(name, at + name.size())) {
    std::ranges::replace(std::span(message).subspan(at, name.size()), '-', '_');
  }
}

}  // namespace

Binding::Binding(const char* submodule, Function bind) {
  all_bindings().emplace_back(submodule, bind);
}

Settings& set_options(Settings& options, std::string_view json) {
  const Json given = parse_json_object(json);
  try {
    return options.set_all(given);
  } catch (const InputError& error) {
    std::string message = error.what();
    std::vector<std::string> names;
    for (const auto& entry : given.items()) names.push_back(entry.key());
    for (const Parameter& known : options.parameters()) names.push_back(known.name);
    // Longest first, because "first-turn-ms" contains "turn-ms".
    std::ranges::sort(names, std::greater(), &std::string::size);
    for (const std::string& name : names) spell_with_underscores(name, message);
    throw InputError("{}", message);
  }
}

}  // namespace landgrab::python

PYBIND11_MODULE(_core, module) {
  using namespace landgrab::python;
  py::register_exception<landgrab::InputError>(module, "InputError", PyExc_ValueError).doc() =
      "A value or a file that landgrab cannot use. The message names the cause.";
  module.attr("version") = landgrab::version();
  for (const auto& [name, bind] : all_bindings()) {
    py::module_ target = name.empty() ? module : module.def_submodule(name.c_str());
    bind(target);
  }
}
