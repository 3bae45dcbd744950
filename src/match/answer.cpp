#include "match/answer.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace landgrab {

Json Answer::to_json() const {
  if (!asked) return nullptr;
  Json object{{"think_ms", std::round(in_milliseconds(spent) * 1000) / 1000}};
  if (status != Status::ok) {
    object["status"] = name_of(status);
    object["detail"] = detail;
  }
  notes.write_to(object);
  return object;
}

std::string too_late(Duration limit) {
  return fmt::format("did not answer within the {:.0f} ms it had left", in_milliseconds(limit));
}

void AnswerTotals::add(int turn, const Answer& answer, PlayerResult& player) {
  if (!answer.asked) return;
  spent_ += answer.spent;
  player.think_mean_ms = in_milliseconds(spent_) / ++answers_;
  player.think_max_ms = std::max(player.think_max_ms, in_milliseconds(answer.spent));

  if (!answer.notes.error.empty() && player.errors++ == 0) player.first_error = answer.notes.error;
  if (!answer.notes.log.empty()) {
    constexpr std::size_t kept = 2000;
    recent_log_ += answer.notes.log;
    recent_log_.erase(0, recent_log_.size() - std::min(recent_log_.size(), kept));
  }
  if (answer.status != Status::ok) {
    player.status = answer.status;
    player.detail = answer.detail;
    player.failed_turn = turn;
    player.last_stderr = recent_log_;
  }
}

}  // namespace landgrab
