#include "arena/report/report.hpp"

#include <nlohmann/json.hpp>

#include "arena/experiment/run_report.hpp"
#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/league.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "league/league.hpp"
#include "results/report_json.hpp"
#include "show/page/page.hpp"
#include "show/text/caveat_text.hpp"
#include "show/text/csv.hpp"
#include "show/text/result_text.hpp"
#include "show/text/verdict_text.hpp"

namespace landgrab::cli {
namespace {

struct ShowReport {
  void declare(CLI::App& app) {
    app.add_option("FILE", path, "from --out, or a league's folder; it may still be running")
        ->type_name("")
        ->required();
    CLI::Option* as_json = app.add_flag("--json", json, "prints one JSON value");
    CLI::Option* as_csv = app.add_flag("--csv", csv, "prints one table as CSV")->excludes(as_json);
    add_text_flag(app, "--table", table, tables.range(), "(default: standings)")->needs(as_csv);
    add_text_flag(app, "--game", number, "N", "shows one game, and the command that repeats it")
        ->excludes(as_csv);
    CLI::Option* as_page =
        add_text_flag(app, "-o,--out", out, "FILE.html", "writes a page of charts")
            ->excludes(as_json, "--game");
    add_text_flag(app, "--private", private_data, amounts.range(),
                  "all includes bots' output, command lines and paths (default: none)")
        ->needs(as_page);
  }

  void run() const {
    if (out && csv) throw InputError("-o is for a page; to keep a table, use --csv > FILE.csv");
    if (is_league(path) && !out && !number && !csv) return print_league(path, json);
    const RunReader reader(all_games(), path);
    if (out) return write_page(reader, *out);
    if (number) return show_game(reader, *number);
    if (csv) return show_table(reader);
    const RunReport report = run_report(reader);
    if (json) return print_json(to_json(report));
    print(run_text(report, Terminal::of(stdout)));
  }

  void write_page(const RunReader& reader, const std::string& name) const {
    if (!is_page_name(name)) throw InputError("-o must end in .html, not {}", quote(name));
    if (reader.setting("command") == "league") {
      throw InputError("{} is a league: `landgrab league publish DIR -o SITE` writes its pages",
                       quote(path));
    }
    const bool is_public = !private_data || amounts.text_of(amounts.parse(*private_data)) == "none";
    const ReportSource source(
        reader, is_public ? ReportSource::Audience::everyone : ReportSource::Audience::owner);
    const AtomicFile file(name, path);
    file.write(report_page(page_json(charted_run_report(source))));
    file.publish();
    print(fmt::format("Wrote {}\n", printable(name)));
  }

  void show_game(const ReportSource& source, const std::string& text) const {
    const auto wanted = parse_integer(text);
    if (!wanted) throw InputError("--game must be a whole number, not {}", quote(text));
    StoredGame game = source.stored_game(*wanted);
    if (std::string changed = source.changed_files_warning(); !changed.empty()) {
      game.warnings.push_back(std::move(changed));
    }
    if (json) return print_json(to_json(game));
    print(result_text(source.game(), game.result, Terminal::of(stdout)) + '\n');
    if (const auto& replay = game.reference.replay) {
      print(fmt::format("replay: {}\n", printable(*replay)));
    }
    print(warning_lines(game.warnings) + printable(game.reference.command) + '\n');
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
  Parameter amounts = Parameter::choice("--private", {"all", "none"}, "");
  std::string path;
  std::optional<std::string> table;
  std::optional<std::string> number;
  std::optional<std::string> out;
  std::optional<std::string> private_data;
  bool json = false;
  bool csv = false;
};

void add_report(CLI::App& program) {
  add_command<ShowReport>(program, "report",
                          "Show the results of a tournament, comparison or tuning",
                          "  landgrab report grid.db\n"
                          "  landgrab report grid.db -o grid.html\n"
                          "  landgrab report grid.db --csv --table games > games.csv\n"
                          "  landgrab report grid.db --game 17");
}

const Registration report_registration(60, add_report);

}  // namespace
}  // namespace landgrab::cli
