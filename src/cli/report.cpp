#include "arena/report/report.hpp"

#include <nlohmann/json.hpp>

#include "arena/report/failures.hpp"
#include "arena/report/page_report.hpp"
#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "show/page/page.hpp"
#include "show/text/csv.hpp"
#include "show/text/report_text.hpp"
#include "show/text/result_text.hpp"

namespace landgrab::cli {
namespace {

struct ShowReport {
  void declare(CLI::App& app) {
    app.add_option("FILE", path, "from --out; it may still be running")->type_name("")->required();
    CLI::Option* as_json = app.add_flag("--json", json, "prints one JSON value");
    CLI::Option* as_csv = app.add_flag("--csv", csv, "prints one table as CSV")->excludes(as_json);
    add_text_flag(app, "--table", table, tables.range(), "(default: standings)")->needs(as_csv);
    add_text_flag(app, "--game", number, "N", "shows one game, and the command that repeats it")
        ->excludes(as_csv);
    add_text_flag(app, "-o,--out", out, "FILE.html", "writes a page of charts")
        ->excludes(as_json, "--game");
  }

  void run() const {
    if (out && csv) throw InputError("-o is for a page; to keep a table, use --csv > FILE.csv");
    const RunReader reader(all_games(), path);
    if (out) return write_page(reader);
    if (number) return show_game(reader);
    if (csv) return show_table(reader);
    const Json report = report_json(reader);
    if (json) return print_json(report);
    print(report_text(reader.game().info(), report, Terminal::of(stdout)));
  }

  void write_page(const RunReader& reader) const {
    if (!is_page_name(*out)) throw InputError("-o must end in .html, not {}", quote(*out));
    const AtomicFile file(*out, path);
    file.write(report_page(page_report(reader)));
    file.publish();
    print(fmt::format("Wrote {}\n", printable(*out)));
  }

  void show_game(const RunReader& reader) const {
    const auto wanted = parse_integer(*number);
    if (!wanted) throw InputError("--game must be a whole number, not {}", quote(*number));
    const Json game = game_json(reader, *wanted);
    if (json) return print_json(game);
    print(result_text(reader.game().info(), reader.result(*wanted), Terminal::of(stdout)) + '\n');
    if (!game["replay"].is_null()) {
      print(fmt::format("replay: {}\n", printable(game["replay"].get<std::string>())));
    }
    print(printable(game["command"].get<std::string>()) + '\n');
  }

  void show_table(const RunReader& reader) const {
    bool first = true;
    std::string text;
    const std::string name = tables.text_of(table ? tables.parse(*table) : 0);
    for_each_row(reader, name, [&](const Json& row) {
      if (std::exchange(first, false)) text = csv_heading(row);
      text += csv_line(row);
      if (text.size() > 1 << 16) print(std::exchange(text, ""));
    });
    print(text);
  }

  Parameter tables = Parameter::choice("--table", {report_tables.begin(), report_tables.end()}, "");
  std::string path;
  std::optional<std::string> table;
  std::optional<std::string> number;
  std::optional<std::string> out;
  bool json = false;
  bool csv = false;
};

void add_report(CLI::App& program) {
  add_command<ShowReport>(program, "report", "Show a tournament's standings, tables and plot",
                          "  landgrab report grid.db\n"
                          "  landgrab report grid.db -o grid.html\n"
                          "  landgrab report grid.db --csv --table games > games.csv\n"
                          "  landgrab report grid.db --game 17");
}

const Registration report_registration(60, add_report);

}  // namespace
}  // namespace landgrab::cli
