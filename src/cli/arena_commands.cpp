#include "cli/commands.hpp"
#include "core/error.hpp"

namespace landgrab::cli {

void add_arena_commands(CLI::App& program) {
#ifdef LANDGRAB_WITHOUT_ARENA
  for (const char* name : {"tournament", "report", "compare", "tune", "worker"}) {
    program.add_subcommand(name, "Not in this build")->prefix_command()->callback([name] {
      throw InputError(
          "{} is not in this build: install libsqlite3-dev, libboost-math-dev and libeigen3-dev, "
          "and build again",
          name);
    });
  }
#else
  add_tournament(program);
  add_report(program);
  add_compare(program);
  add_tune(program);
  add_worker(program);
#endif
}

}  // namespace landgrab::cli
