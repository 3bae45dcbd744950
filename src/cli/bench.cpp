#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "catalog/self_benchmark.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "show/text/text_table.hpp"

namespace landgrab::cli {
namespace {

struct Bench {
  void declare(CLI::App& app) { app.add_flag("--json", json, "prints one JSON value"); }

  void run() const {
    const SelfBenchmark benchmark = SelfBenchmark::run();
    const std::string signature = fmt::format("{:08x}", benchmark.signature);
    Json object{{"instruction_set", benchmark.instruction_set}, {"signature", signature}};
    TextTable table({{"microseconds", TextTable::Align::right}, {"for"}});
    for (const auto& [work, microseconds] : benchmark.figures) {
      object["figures"].push_back({{"work", work}, {"microseconds", microseconds}});
      table.add_row({fmt::format("{:.2f}", microseconds), work});
    }
    if (json) {
      print_json(object);
    } else {
      print(fmt::format("{}\ninstruction set: {}\nsignature: {}\n", table.text(),
                        benchmark.instruction_set, signature));
    }
  }

  bool json = false;
};

void add_bench(CLI::App& program) {
  add_command<Bench>(program, "bench", "Measure the engine, and print a determinism signature",
                     "  landgrab bench\n  landgrab bench --json");
}

const Registration bench_registration(150, add_bench);

}  // namespace
}  // namespace landgrab::cli
