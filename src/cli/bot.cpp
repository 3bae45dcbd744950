#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace landgrab::cli {
namespace {

struct BotAsProgram {
  void declare(CLI::App& app) {
    app.add_option("GAME", game, "see `landgrab bots`")->type_name("")->required();
    app.add_option("NAME", name, "a built-in bot, with any parameters")->type_name("")->required();
    add_text_flag(app, "--seed", seed, "S", "for the bot's own choices (default: drawn)")
        ->envname("LANDGRAB_SEED");
  }

  void run() const { game_named(game).play_as_program(name, seed_from(seed)); }

  std::string game;
  std::string name;
  std::optional<std::string> seed;
};

void add_bot(CLI::App& program) {
  add_command<BotAsProgram>(program, "bot", "Be a built-in bot, on standard input and output",
                            "  landgrab play bttc 'landgrab bot bttc nearest' random");
}

const Registration bot_registration(120, add_bot);

}  // namespace
}  // namespace landgrab::cli
