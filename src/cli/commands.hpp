// Each command adds itself to the program, and runs when its flags have been read.

#pragma once

#include <CLI/CLI.hpp>

namespace landgrab::cli {

void add_play(CLI::App& program);
void add_replay(CLI::App& program);
void add_view(CLI::App& program);
void add_serve(CLI::App& program);
void add_simulate(CLI::App& program);
void add_bots(CLI::App& program);
void add_bot(CLI::App& program);
void add_referee(CLI::App& program);
void add_coms4444(CLI::App& program);
void add_bench(CLI::App& program);
void add_manual(CLI::App& program);
void add_completion(CLI::App& program);

/// The next five; or, in a build without the arena, stand-ins that say what to install.
void add_arena_commands(CLI::App& program);
void add_tournament(CLI::App& program);
void add_report(CLI::App& program);
void add_compare(CLI::App& program);
void add_tune(CLI::App& program);
void add_worker(CLI::App& program);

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
