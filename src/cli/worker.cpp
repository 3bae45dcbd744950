#include "arena/run/worker.hpp"

#include <iostream>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace landgrab::cli {
namespace {

struct Worker {
  void declare(CLI::App& /*app*/) {}
  void run() const { work(all_games(), std::cin, print_json); }
};

void add_worker(CLI::App& program) {
  add_command<Worker>(program, "worker", "Play the games that --dask sends",
                      "  dask worker tcp://10.0.0.1:8786  # runs `landgrab worker` for each batch");
}

const Registration worker_registration(90, add_worker);

}  // namespace
}  // namespace landgrab::cli
