#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "show/text/bots_text.hpp"

namespace landgrab::cli {
namespace {

struct Bots {
  void declare(CLI::App& app) {
    add_text_flag(app, "GAME", name, "", "only this game's");
    app.add_flag("--json", json, "prints them as one JSON value");
  }

  void run() const {
    const AnyGame* only = name ? &game_named(*name) : nullptr;
    const Games games = name ? Games(&only, 1) : all_games();
    if (json) {
      print_json(bots_json(games));
    } else {
      print(bots_text(games));
    }
  }

  std::optional<std::string> name;
  bool json = false;
};

void add_bots(CLI::App& program) {
  add_command<Bots>(program, "bots", "List the built-in bots and their parameters",
                    "  landgrab bots\n  landgrab bots voronoi --json");
}

const Registration bots_registration(110, add_bots);

}  // namespace
}  // namespace landgrab::cli
