// The man page is made from the flags' own declarations, so it cannot fall behind them.

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "core/version.hpp"

namespace landgrab::cli {
namespace {

constexpr std::string_view manual_ending = R"(.SH BOTS
A BOT is a built-in name with any parameters, such as \fBelbow:efficiency=2.5\fR; the path of a
\&.py file with a Player of COMS 4444; a .cpp file; a folder or a .zip; or else a command, which is run without a shell.
\fBlandgrab bots\fR lists the built-in ones.
.SH EXIT STATUS
0 when the job was done, also when a bot failed in a game; 2 for a wrong call or bad input;
1 otherwise.
.SH ENVIRONMENT
.TP
.B LANDGRAB_PYTHON
The interpreter for class players, unless \fB\-\-python\fR names one.
.TP
.B NO_COLOR
Turns colours off.
.SH SEE ALSO
The manual is in share/doc/landgrab, under the folder that holds bin/landgrab.
)";

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '-': escaped += "\\-"; break;
      case '\\': escaped += "\\e"; break;
      case '\'': escaped += "\\(aq"; break;
      case '`': escaped += "\\(ga"; break;
      case '\n': escaped += "\n\\&"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

std::string section_of(const CLI::App& command, const std::string& parent) {
  const std::string path = parent + ' ' + command.get_name();
  std::string usage = path;
  std::string flags;
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() || option->get_group().empty()) continue;
    std::string name = option->get_name(true, true);
    if (option->get_positional()) {
      usage += ' ' + name + (option->get_items_expected_max() > 1 ? "..." : "");
    } else if (option->get_items_expected_max() > 0) {
      name += ' ' + option->get_type_name();
    }
    flags += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(name), roff(option->get_description()));
  }
  std::string section =
      fmt::format(".SS {}\n{}.\n{}.PP\n.nf\n{}\n.fi\n", roff(usage),
                  roff(command.get_description()), flags, roff(command.get_footer()));
  for (const CLI::App* inner : command.get_subcommands({})) section += section_of(*inner, path);
  return section;
}

struct Manual {
  void declare(CLI::App& app) { program = app.get_parent(); }

  void run() const {
    declare_flags(*program);
    std::string page = fmt::format(
        ".TH LANDGRAB 1 \"\" \"landgrab {}\"\n.SH NAME\n"
        "landgrab \\- referee and workbench for territory-control bot games\n"
        ".SH SYNOPSIS\n.B landgrab\n.I command\n[arguments and flags]\n"
        ".SH DESCRIPTION\n{}\n.SH COMMANDS\n",
        version(), roff(program->get_description()));
    for (const CLI::App* command : program->get_subcommands({}))
      page += section_of(*command, "landgrab");
    print(page.append(manual_ending));
  }

  const CLI::App* program = nullptr;
};

void add_manual(CLI::App& program) {
  add_command<Manual>(program, "manual", "Print the man page", "  landgrab manual | man -l -");
}

const Registration manual_registration(160, add_manual);

}  // namespace
}  // namespace landgrab::cli
