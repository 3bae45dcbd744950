#include "replay/simulate.hpp"

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "io/file_kind.hpp"

namespace landgrab::cli {
namespace {

struct Simulate {
  void declare(CLI::App& app) {
    app.add_option("FILE", path, "JSON Lines, plain or gzipped (default: standard input)")
        ->type_name("");
    add_text_flag(app, "--replay", replay, "FILE", "also records the game");
  }

  void run() const {
    LineReader input(path);
    if (replay) check_is_not_input(*replay, path);
    simulate(all_games(), input, print_json, replay);
  }

  std::string path = "-";
  std::optional<std::string> replay;
};

void add_simulate(CLI::App& program) {
  add_command<Simulate>(
      program, "simulate", "Apply the rules to orders: a line in, a line out",
      R"(  printf '%s\n' '{"game":"bttc","start":[[1,1],[9,9]]}' '{"orders":["5 1","9 0"]}' |
    landgrab simulate
  printf '%s\n' '{"game":"voronoi","days":9}' '{"moves":[[[1,0.8]],null,null,null]}' |
    landgrab simulate)");
}

const Registration simulate_registration(100, add_simulate);

}  // namespace
}  // namespace landgrab::cli
