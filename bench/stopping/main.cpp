// Prints the sequential test's error rates and savings, by seeded simulation.

#include <fmt/format.h>

#include "show/text/text_table.hpp"
#include "support/simulated_trials.hpp"

int main() try {
  using namespace landgrab;
  constexpr auto right = TextTable::Align::right;
  constexpr int trials = 10'000;
  constexpr int most_blocks = 5000;
  const auto noises = simulated::noises();

  TextTable errors({{"equal bots, whose blocks are"}, {"called different", right}});
  for (const simulated::Noise& noise : noises) {
    const auto found = simulated::run_trials(noise, 0, trials, most_blocks);
    errors.add_row({noise.name, fmt::format("{:.1f}%", 100 * (found.better + found.worse))});
  }

  TextTable by_variants({{"equal bots, in variants"}, {"normal", right}, {"won or lost", right}});
  for (const auto& [name, variants] : simulated::variant_sets()) {
    std::vector<std::string> row{name};
    for (const simulated::Noise& noise : {noises[0], noises[1]}) {
      row.push_back(
          fmt::format("{:.1f}%", 100 * simulated::false_verdicts(variants, noise, 3000, 600)));
    }
    by_variants.add_row(row);
  }

  const double fixed = simulated::fixed_size_blocks(0.1);
  TextTable savings({{"true difference / deviation", right},
                     {"found", right},
                     {"mean blocks", right},
                     {fmt::format("saved on {}, sized for 0.1", fixed), right},
                     {"fixed test sized for the truth", right}});
  for (const double difference : {0.1, 0.15, 0.2, 0.4, 0.8, 1.6}) {
    const auto found = simulated::run_trials(noises[0], difference, trials, most_blocks);
    savings.add_row({fmt::format("{}", difference), fmt::format("{:.1f}%", 100 * found.better),
                     fmt::format("{:.0f}", found.mean_blocks),
                     fmt::format("{:.0f}%", 100 * (1 - found.mean_blocks / fixed)),
                     fmt::format("{}", simulated::fixed_size_blocks(difference))});
  }
  fmt::print("{}\n{}\n{}", errors.text(), by_variants.text(), savings.text());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
