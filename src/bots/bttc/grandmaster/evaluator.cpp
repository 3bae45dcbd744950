#include "bots/bttc/grandmaster/evaluator.hpp"

#include "core/with_avx2.hpp"

namespace landgrab::bttc {

Evaluator::Evaluator(const Network& network, const Board& board)
    : network_(network), board_(board) {
  with_avx2_if_present([&] {
    for (int seat = 0; seat < board.state.seats; ++seat) prospects_[seat] = Prospects(board, seat);
  });
}

Evaluation Evaluator::operator()(int seat) const {
  assert(board_.state.players[seat].alive);
  NetworkInput input{};
  with_avx2_if_present([&] { write_inputs(board_, prospects_, seat, input); });
  const NetworkOutput output = network_.evaluate(input);

  Policy policy{output[0][0], output[1][0], output[2][0], output[3][0], pooled(output, 1)};
  softmax(policy, legal_actions(board_.state, seat));
  std::array<float, 2> odds{pooled(output, 2), 0};
  softmax(odds, 3);
  return {policy, odds[0], 100 * pooled(output, 3)};
}

}  // namespace landgrab::bttc
