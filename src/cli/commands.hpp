// Each command adds itself to the program, and runs when its flags have been read.

#pragma once

#include <CLI/CLI.hpp>

#include <functional>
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

/// For each command whose flags are not declared yet, the function that declares them.
inline std::map<const CLI::App*, std::function<void()>>& undeclared_flags() {
  static std::map<const CLI::App*, std::function<void()>> declarations;
  return declarations;
}

/// Declares the flags of a command and of those inside it. That is put off until they are needed,
/// since declaring all commands' flags takes a third of the program's start-up.
inline void declare_flags(const CLI::App& app) {
  if (const auto entry = undeclared_flags().extract(&app)) entry.mapped()();
  for (const CLI::App* inner : app.get_subcommands({})) declare_flags(*inner);
}

/// Adds a command whose flags live in a `Command`, which has `declare(CLI::App&)` and `run()`.
template <class Command>
void add_command(CLI::App& program, const std::string& name, const std::string& summary,
                 const std::string& examples) {
  CLI::App& app = *program.add_subcommand(name, summary);
  app.footer("Examples:\n" + examples);
  undeclared_flags()[&app] = [&app] {
    const auto command = std::make_shared<Command>();
    command->declare(app);
    app.callback([command] { command->run(); });
  };
}

}  // namespace landgrab::cli
