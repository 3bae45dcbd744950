#include "search/network.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/instruction_set.hpp"
#include "search/weights_file.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

/// The network as its header describes it, one neuron at a time, with random weights.
class SlowNetwork {
 public:
  SlowNetwork(int largest, Random& random)
      : text(fmt::format("landgrab-weights 1 bttc\n{}\n", largest)) {
    const int base = 2 * largest + 1;
    const int in_a_pair = largest <= 9 ? 3 : 2;
    for (const int inputs : {192, 256, 256, 256, 64}) {
      for (Neuron& neuron : layers_.emplace_back(inputs == 64 ? 16 : 64)) {
        neuron.scale = random.between(3000, 9000) / largest;
        neuron.bias = random.between(-100, 100);
        text += fmt::format("{} ", neuron.scale);
        while (std::ssize(neuron.weights) < inputs) {
          int number = 0;
          for (int place = 0, power = 1; place < in_a_pair; ++place, power *= base) {
            if (std::ssize(neuron.weights) == inputs) break;
            // One neuron has only the largest weight, which is where a narrow sum would overflow.
            const bool is_extreme = &neuron == layers_.back().data();
            neuron.weights.push_back(is_extreme ? largest : random.between(-largest, largest));
            number += (neuron.weights.back() + largest) * power;
          }
          text += {static_cast<char>('#' + number / 91), static_cast<char>('#' + number % 91)};
        }
        text += fmt::format(" {}\n", neuron.bias);
      }
    }
  }

  double output(const NetworkInput& input, int direction, int index) const {
    std::vector<int> active(input.bytes.begin(), input.bytes.end());
    for (int layer = 0; layer < 4; ++layer) {
      std::vector<int> next;
      for (int facing = 0; facing < direction_count; ++facing) {
        for (const Neuron& neuron : layers_[layer])
          next.push_back(
              std::clamp(static_cast<int>(std::lround(neuron.sum(active, facing))), 0, 255));
      }
      active = next;
    }
    return layers_[4][index].sum(active, direction) / activation_unit;
  }

  std::string text;

 private:
  struct Neuron {
    double sum(const std::vector<int>& active, int direction) const {
      int total = 0;
      for (std::size_t at = active.size() / 4 * direction; const int weight : weights)
        total += weight * active[at++ % active.size()];
      return total * (scale / 65536.0) + bias / 4.0;
    }

    std::vector<int> weights;
    int scale = 0;
    int bias = 0;
  };

  std::vector<std::vector<Neuron>> layers_;
};

NetworkInput random_input(Random& random) {
  NetworkInput input{};
  for (std::uint8_t& byte : input.bytes) byte = random.chance(0.2) ? 255 : random.below(64);
  return input;
}

TEST(Network, MatchesItsSlowTwinWithTheSameBitsFromEveryKernel) {
  Random random(1);
  for (const int largest : {9, 16, 17, 45}) {
    const SlowNetwork twin(largest, random);
    const auto network = parse_weights(twin.text, "bttc");
    for (int direction = 0; direction < direction_count; ++direction) {
      NetworkInput input = random_input(random);
      if (direction == 0) input.bytes.fill(255);
      const NetworkOutput output = network->evaluate(input);
      const int index = random.below(outputs_per_direction);
      EXPECT_NEAR(output[direction][index], twin.output(input, direction, index), 0.01);
      for (const InstructionSet& set : instruction_sets()) {
        const ForcedInstructionSet forced(set);
        EXPECT_EQ(network->evaluate(input), output) << set.name;
      }
    }
  }
}

TEST(Network, TurnsItsOutputsWithItsInputs) {
  Random random(2);
  const Network network = *parse_weights(SlowNetwork(45, random).text, "bttc");
  NetworkInput input = random_input(random);
  NetworkOutput expected = network.evaluate(input);
  ASSERT_NE(expected[0], expected[1]);
  std::rotate(input.bytes.begin(), input.bytes.begin() + inputs_per_direction, input.bytes.end());
  std::rotate(expected.begin(), expected.begin() + 1, expected.end());
  EXPECT_EQ(network.evaluate(input), expected);
}

TEST(Chances, AreCloseToTheTrueSoftmaxAndNeverPickAnIllegalAction) {
  std::array<float, 4> chances{0, 50, std::log(3.0F), 0};
  softmax(chances, 0b0101);
  EXPECT_NEAR(chances[0], 0.25, 1e-3);
  EXPECT_NEAR(chances[2], 0.75, 1e-3);
  EXPECT_EQ(pick(chances, 0.2), 0);
  for (const double draw : {0.3, 1.0}) EXPECT_EQ(pick(chances, draw), 2);
}

}  // namespace
}  // namespace landgrab
