#include "bots/bttc/grandmaster/evaluator.hpp"

#include "search/network.hpp"

#ifdef __x86_64__
#define LANDGRAB_NEWER_INSTRUCTIONS gnu::flatten, gnu::target("avx2,popcnt,bmi,bmi2,lzcnt")
#else
#define LANDGRAB_NEWER_INSTRUCTIONS
#endif

namespace landgrab::bttc {
namespace {

const Network& trained_network() {
  static const Network network(
#include "bots/bttc/grandmaster/weights.inc"
  );
  return network;
}

/// Every processor with AVX2 has the instructions that count and scan bits.
bool has_newer_instructions() { return Network::fastest_kernel() != Network::portable; }

// The same code, inlined whole so that the compiler may use the newer instructions throughout.
template <class Work>
[[LANDGRAB_NEWER_INSTRUCTIONS]] void with_newer_instructions(Work work) {
  work();
}

template <class Work>
void run_quickly(Work work) {
  has_newer_instructions() ? with_newer_instructions(work) : work();
}

}  // namespace

Evaluator::Evaluator(const Board& board) : board_(board) {
  run_quickly([&] {
    for (int seat = 0; seat < board.state.seats; ++seat) prospects_[seat] = Prospects(board, seat);
  });
}

Evaluation Evaluator::operator()(int seat) const {
  assert(board_.state.players[seat].alive);
  NetworkInput input{};
  run_quickly([&] { write_inputs(board_, prospects_, seat, input); });
  const NetworkOutput output = trained_network().evaluate(input);

  Policy policy{output[0][0], output[1][0], output[2][0], output[3][0], pooled(output, 1)};
  softmax(policy, legal_actions(board_.state, seat));
  std::array<float, 2> odds{pooled(output, 2), 0};
  softmax(odds, 3);
  return {policy, odds[0], 100 * pooled(output, 3)};
}

}  // namespace landgrab::bttc
