// Each command adds itself to the program, and runs when its flags have been read.

#pragma once

#include <CLI/CLI.hpp>

#include <map>

namespace landgrab::cli {

/// A command's file defines one of these. The help lists commands in order of `position`.
struct Registration {
  using Add = void (*)(CLI::App& program);

  Registration(int position, Add add) { all().emplace(position, add); }

  static std::multimap<int, Add>& all() {
    static std::multimap<int, Add> commands;
    return commands;
  }
};

/// Adds a command whose flags live in a `Command`, which has `declare(CLI::App&)` and `run()`.
template <class Command>
void add_command(CLI::App& program, const std::string& name, const std::string& summary,
                 const std::string& examples) {
  CLI::App& app = *program.add_subcommand(name, summary);
  app.footer("Examples:\n" + examples);
  const auto command = std::make_shared<Command>();
  command->declare(app);
  app.callback([command] { command->run(); });
}

}  // namespace landgrab::cli
