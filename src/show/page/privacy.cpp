#include "show/page/privacy.hpp"

#include <utility>

namespace landgrab {

Answer public_part(const Answer& answer) {
  Answer part;
  part.asked = answer.asked;
  part.spent = answer.spent;
  part.status = answer.status;
  return part;
}

PlayerResult public_part(const PlayerResult& player, std::string name) {
  PlayerResult part;
  part.bot = std::move(name);
  part.score = player.score;
  part.rank = player.rank;
  part.status = player.status;
  part.failed_turn = player.failed_turn;
  part.think_mean_ms = player.think_mean_ms;
  part.think_max_ms = player.think_max_ms;
  return part;
}

}  // namespace landgrab
