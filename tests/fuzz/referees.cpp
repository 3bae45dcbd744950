// The libFuzzer target for what other people's referees print.

#include "harness.hpp"
#include "match/referee/referee_output.hpp"
#include "results/figures.hpp"

namespace landgrab {
namespace {

void read_referee_output(std::string_view bytes) {
  DataLine::parse(bytes);
  for (int players = 2; players <= max_seats; ++players) {
    unless_refused([&] {
      for (const Score score : custom::read_printed_result(bytes, players).scores) {
        if (score < 0) std::abort();
      }
    });
    unless_refused([&] {
      if (custom::read_directive(bytes, players).seat >= players) std::abort();
    });
  }
}

}  // namespace

extern "C" int fuzz_referee_output(const char* data, std::size_t size) {
  return run(read_referee_output, data, size);
}

}  // namespace landgrab
