// A network's weights file. Whatever is accepted must give finite outputs.

#include <cmath>

#include "harness.hpp"
#include "search/weights_file.hpp"

namespace landgrab {
namespace {

void read_network(std::string_view text) {
  unless_refused([&] {
    NetworkInput input{};
    input.bytes.fill(255);
    const NetworkOutput output = read_weights(file_of(text), "bttc")->evaluate(input);
    for (int index = 0; index < outputs_per_direction; ++index) {
      if (!std::isfinite(pooled(output, index))) std::abort();
    }
  });
}

}  // namespace

extern "C" int fuzz_weights(const char* data, std::size_t size) {
  return run(read_network, data, size);
}

}  // namespace landgrab
