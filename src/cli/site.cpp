// The commands of the course's web site. The Python package `landgrab.site` does their work.

#include <unistd.h>

#include <cstdlib>
#include <map>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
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

/// Becomes the site's command of the same name. Its flags are declared here, so that help, the man
/// page and completion need no Python. The site checks their values.
class SiteCommand {
 public:
  void run() const {
    std::vector<std::string> arguments{app_->get_name()};
    for (const auto& [flag, value] : values_) {
      if (value) arguments.push_back(flag + '=' + *value);
    }
    if (checks_) arguments.emplace_back("--check");
    arguments.insert(arguments.end(), {"--", folder_});
    const Command command = site_command(arguments, {"landgrab", "django"});
    execve(command.words[0].c_str(), c_strings(command.words).data(),
           c_strings(command.environment).data());
    throw InputError("cannot start {}: {}", quote(command.words[0]), system_reason());
  }

 protected:
  void declare_folder(CLI::App& app) {
    app_ = &app;
    app.add_option("DIR", folder_, "the league's folder")->type_name("")->required();
  }

  /// `names` ends with the long one.
  void pass_on(const std::string& names, const char* placeholder, const char* help) {
    add_text_flag(*app_, names, values_[names.substr(names.rfind("--"))], placeholder, help);
  }

  bool checks_ = false;

 private:
  CLI::App* app_ = nullptr;
  std::string folder_;
  std::map<std::string, std::optional<std::string>> values_;
};

struct HostSite : SiteCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    pass_on("--port", "N", "0 for any free one (default: 8000)");
    pass_on("--listen", "ADDRESS", "where it listens (default: loopback)");
    pass_on("--url", "URL", "the address that browsers use, if it is another");
    pass_on("--user-header", "NAME", "the proxy's header with the user's id");
    pass_on("--jobs", "N", "games and checks at once (default: the cores)");
    pass_on("--dask", "ADDRESS", "plays league and graded games there");
    pass_on("--runs-per-hour", "N", "a team's games, comparisons and reviews (default: 120)");
    pass_on("--submissions-per-hour", "N", "a team's submissions (default: 30)");
    pass_on("--upload-mb", "MB", "the size of a submission (default: 16)");
    pass_on("--codemirror", "FOLDER", "where CodeMirror 5 is");
    app.add_flag("--check", checks_, "runs Django's check --deploy, and ends");
  }
};

struct InviteToSite : SiteCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    pass_on("-o,--out", "LINKS.csv", "the file of links (default: printed)");
    pass_on("--url", "URL", "the site's address (default: where it last ran)");
    pass_on("--student", "ID", "one student, whose password and links end");
    pass_on("--staff", "NAME", "the same for a new or known member of staff");
  }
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
  add_command<HostSite>(program, "host", "Run a course's web site, with its checks and games",
                        "  landgrab host course --port 8000");
  add_command<InviteToSite>(*program.get_subcommand("league"), "invite",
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
