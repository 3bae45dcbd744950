#include "arena/experiment/run_report.hpp"
#include "arena/report/report.hpp"
#include "bindings.hpp"
#include "catalog/catalog.hpp"
#include "replay/position.hpp"
#include "results/report_json.hpp"
#include "show/page/page.hpp"

namespace landgrab::python {
namespace {

/// The whole report; or with `table`, a list of its rows.
std::string read_tournament(const std::string& path, const std::optional<std::string>& table) {
  const RunReader reader(all_games(), path);
  if (!table) return to_line(to_json(run_report(reader)));
  const auto tables = Parameter::choice("table", {report_tables.begin(), report_tables.end()}, "");
  std::string rows;
  for_each_row(reader, tables.text_of(tables.parse(*table)),
               [&](const Json& row) { rows.append(rows.empty() ? "" : ",").append(to_line(row)); });
  return '[' + rows + ']';
}

void bind_records(py::module_& module) {
  using Reader = ReplayReader;
  const py::call_guard<py::gil_scoped_release> no_gil;
  py::class_<Reader>(module, "ReplayReader")
      .def(py::init(
          [](const std::string& path) { return std::make_unique<Reader>(all_games(), path); }))
      .def("next_turn", &Reader::next_turn)
      .def("line", [](const Reader& self) { return to_line(self.line()); })
      .def("options", [](const Reader& self) { return to_line(self.options().to_json()); })
      .def("result", [](const Reader& self) { return to_line(self.result().to_json()); })
      .def("events", [](const Reader& self) { return self.playback().events(); })
      .def("facts", [](const Reader& self) { return self.playback().frame().facts; })
      .def("position", [](const Reader& self) { return to_line(self.playback().position()); });
  module.def(
      "replay_page",
      [](const std::string& path) {
        Reader replay(all_games(), path);
        return replay_page(replay, std::nullopt);
      },
      no_gil);
  module.def("read_position", [](const std::string& path, const Position::Overrides& overrides) {
    return to_line(*Position::read(all_games(), path, overrides).board);
  });
  module.def("read_tournament", read_tournament, no_gil);
}

const Binding records_binding("", bind_records);

}  // namespace
}  // namespace landgrab::python
