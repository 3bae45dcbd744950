// Prints the sequential test's error rates and savings, by seeded simulation.

#include <fmt/format.h>

#include "show/text/text_table.hpp"
#include "support/simulated_trials.hpp"

int main() try {
  using namespace landgrab;
  constexpr auto right = TextTable::Align::right;
  constexpr int trials = 10'000;
  constexpr int most_rounds = 5000;
  const auto noises = simulated::noises();

  TextTable errors({{"equal bots, whose rounds are"}, {"called different", right}});
  for (const simulated::Noise& noise : noises) {
    const auto found = simulated::run_trials(noise, 0, trials, most_rounds);
    errors.add_row({noise.name, fmt::format("{:.1f}%", 100 * (found.better + found.worse))});
  }

  const double fixed = simulated::fixed_size_rounds(0.1);
  TextTable savings({{"true difference / deviation", right},
                     {"found", right},
                     {"mean rounds", right},
                     {fmt::format("saved on {}, sized for 0.1", fixed), right},
                     {"fixed test sized for the truth", right}});
  for (const double difference : {0.1, 0.15, 0.2, 0.4, 0.8, 1.6}) {
    const auto found = simulated::run_trials(noises[0], difference, trials, most_rounds);
    savings.add_row({fmt::format("{}", difference), fmt::format("{:.1f}%", 100 * found.better),
                     fmt::format("{:.0f}", found.mean_rounds),
                     fmt::format("{:.0f}%", 100 * (1 - found.mean_rounds / fixed)),
                     fmt::format("{}", simulated::fixed_size_rounds(difference))});
  }
  fmt::print("{}\n{}", errors.text(), savings.text());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
