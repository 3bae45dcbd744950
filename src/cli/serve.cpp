#include <fstream>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "io/temporary_folder.hpp"
#include "process/browser.hpp"
#include "serve/api.hpp"
#include "serve/http.hpp"
#include "show/text/terminal.hpp"

namespace landgrab::cli {
namespace {

/// Every user can read a browser's command line, so the key reaches it through a private file.
void open_privately(const std::string& address) {
  const std::string page = make_temporary_folder() / "open.html";
  std::ofstream(page) << fmt::format(R"(<meta http-equiv="refresh" content="0;url={}">)", address);
  open_in_browser(page);
}

struct Serve {
  void declare(CLI::App& app) {
    app.add_option("FOLDER", folder,
                   "of replays, tournaments, leagues and positions (default: this one)")
        ->type_name("");
    add_text_flag(app, "--port", port, "N", "0 takes any (default: 4444, or any if that is taken)");
    app.add_option("--bot", bots, "an outside bot that the page may start; give it once for each")
        ->type_name("BOT")
        ->allow_extra_args(false);
    app.add_option("--league", leagues, "a league whose bots the page may run, to show its games")
        ->type_name("DIR")
        ->allow_extra_args(false);
    app.add_flag("--no-open", no_open, "does not open a browser");
    launch_flags.declare(app);
  }

  void run() const {
    std::optional<int> wanted;
    if (port) wanted = whole_number("--port", *port, 0, 65535);
    serve::AllowedBots allowed(all_games(), bots, launch_flags.launch());
    for (const std::string& league : leagues) allowed.allow_league(league);
    serve::Api api(all_games(), folder, std::move(allowed));
    serve::listen_on_loopback(api.routes(), wanted, [this](const std::string& address) {
      print(fmt::format("Serving {} at {}\nCtrl-C stops it.\n", quote(folder), address));
      if (!no_open && Terminal::of(stdout).interactive) open_privately(address);
    });
  }

  std::string folder = ".";
  std::optional<std::string> port;
  std::vector<std::string> bots;
  std::vector<std::string> leagues;
  bool no_open = false;
  LaunchFlags launch_flags;
};

void add_serve(CLI::App& program) {
  add_command<Serve>(program, "serve", "Watch, play and explore games in a browser",
                     "  landgrab serve\n"
                     "  landgrab serve results --bot 'python3 mine.py' --port 8080");
}

const Registration serve_registration(40, add_serve);

}  // namespace
}  // namespace landgrab::cli
