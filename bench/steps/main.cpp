// The peer of bench/python_package.py: it plays the games of a batch one after another, on the bare
// forward model. It reads their orders as raw numbers, and prints its processor time and all
// scores' sum.

#include <fmt/format.h>

#include <ctime>
#include <iostream>
#include <numeric>
#include <vector>

#include "bttc/timeline.hpp"
#include "voronoi/state.hpp"

namespace landgrab::bench {
namespace {

/// Each game is a move for each day, seat and id.
Score play_voronoi(std::span<const float> numbers) {
  const voronoi::Rules rules;
  const std::size_t seat_size = 2 * static_cast<std::size_t>(rules.spawned_by(rules.days));
  Score sum = 0;
  PerSeat<voronoi::Moves> moves;
  for (voronoi::Day day; !numbers.empty();) {
    voronoi::State state(rules);
    while (state.day() < rules.days) {
      state.begin_day();
      for (int seat = 0; seat < voronoi::seats; ++seat, numbers = numbers.subspan(seat_size)) {
        moves[seat].clear();
        for (const voronoi::Unit& unit : state.armies()[seat]) {
          moves[seat].push_back({numbers[2 * unit.id - 2], numbers[2 * unit.id - 1]});
        }
      }
      state.finish_day(moves, day);
    }
    sum = std::reduce(state.totals().begin(), state.totals().end(), sum);
  }
  return sum;
}

/// Each game is the two starts, and then the two targets of each round.
Score play_bttc(std::span<const float> numbers, int rounds) {
  const auto next_cell = [&] {
    const Cell cell{static_cast<int>(numbers[0]), static_cast<int>(numbers[1])};
    numbers = numbers.subspan(2);
    return cell;
  };
  Score sum = 0;
  while (!numbers.empty()) {
    bttc::Timeline timeline(std::array{next_cell(), next_cell()});
    for (int round = 0; round < rounds; ++round) {
      for (const int seat : {0, 1}) timeline.submit(seat, bttc::Order::towards(next_cell()));
      timeline.finish_round();
    }
    for (const bttc::Player& player : timeline.state().players) sum += player.score;
  }
  return sum;
}

}  // namespace
}  // namespace landgrab::bench

int main(int argc, char** argv) try {
  using namespace landgrab::bench;
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::vector<float> numbers(std::stoul(words.at(2)));
  std::cin.read(reinterpret_cast<char*>(numbers.data()), std::ssize(numbers) * 4);
  const int turns = std::stoi(words[1]);
  const std::clock_t start = std::clock();
  const auto sum = words[0] == "voronoi" ? play_voronoi(numbers) : play_bttc(numbers, turns);
  fmt::print("{} {}\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, sum);
} catch (const std::exception&) {
  std::fputs("usage: landgrab_steps GAME TURNS NUMBERS < orders\n", stderr);
  return 2;
}
