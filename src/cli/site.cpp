// The commands of the course's web site. The Python package `landgrab.site` does their work.

#include <unistd.h>

#include <cstdlib>

#include "cli/commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/temporary_folder.hpp"
#include "match/external/bot_package.hpp"
#include "process/foreground.hpp"
#include "process/platform.hpp"
#include "process/python.hpp"

namespace landgrab::cli {
namespace {

Command site_command(const std::vector<std::string>& arguments,
                     const std::vector<std::string>& modules) {
  // Unlike `python -m`, this imports nothing from the working folder, which may hold students'
  // files.
  constexpr const char* start =
      "import sys; sys.path[:] = filter(None, sys.path); import runpy; "
      "runpy.run_module('landgrab.site', run_name='__main__', alter_sys=True)";
  const Python python =
      find_python(environment_variable("LANDGRAB_PYTHON"), modules,
                  "install landgrab's wheel with its extra, as in pip install 'landgrab[site]'");
  Command command{{python.program, "-c", start}, inherited_environment()};
  command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  command.set_variable("LANDGRAB_PROGRAM", platform::own_program().string());
  return command;
}

/// Becomes the site's command of the same name, which reads its own flags.
struct SiteCommand {
  void declare(CLI::App& declared) {
    app = &declared;
    app->prefix_command()->set_help_flag();
  }

  void run() const {
    std::vector<std::string> arguments = app->remaining();
    arguments.insert(arguments.begin(), app->get_name());
    const Command command = site_command(arguments, {"landgrab", "django"});
    execve(command.words[0].c_str(), c_strings(command.words).data(),
           c_strings(command.environment).data());
    throw InputError("cannot start {}: {}", quote(command.words[0]), system_reason());
  }

  CLI::App* app = nullptr;
};

struct SubmitToSite {
  void declare(CLI::App& app) {
    app.add_option("ADDRESS", address, "the course's site")->type_name("")->required();
    app.add_option("BOT", bot, "a folder, an archive or a source file")->type_name("")->required();
  }

  /// Returns the exit status.
  int send() const {
    if (!is_file_or_folder(bot)) throw InputError("there is no file or folder {}", quote(bot));
    // Only the site knows the game, and a lone .py file may be a class player.
    GameInfo any_game;
    any_game.takes_class_players = true;
    const TemporaryFolder folder;
    BotPackage(any_game, ResolvedBot(bot, {})).copy_to(folder / "bot");
    ForegroundProcess sender(site_command({"submit", address, folder / "bot"}, {"landgrab"}),
                             {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, -1, -1});
    sender.wait();
    return sender.exit_status();
  }

  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread, and the sender has said all.
  void run() const { std::exit(send()); }

  std::string address;
  std::string bot;
};

void add_site(CLI::App& program) {
  add_command<SiteCommand>(program, "host", "Run a course's web site, with its checks and games",
                           "  landgrab host course --port 8000");
  add_command<SiteCommand>(*program.get_subcommand("league"), "invite",
                           "Write each student's link to the course's site",
                           "  landgrab league invite course -o links.csv");
  add_command<SubmitToSite>(
      program, "submit", "Hand a bot in to a course's site",
      "  LANDGRAB_TOKEN=... landgrab submit https://course.example.edu/ mine");
}

/// After `league`, which gets one of them.
const Registration site_registration(76, add_site);

}  // namespace
}  // namespace landgrab::cli
