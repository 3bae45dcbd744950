#include "match/answer.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

double rounded_milliseconds(Duration time) {
  return std::round(in_milliseconds(time) * 1000) / 1000;
}

Duration duration_at(const Json& object, const char* key) {
  const double milliseconds = as_real(member(object, key), key);
  if (milliseconds < 0 || milliseconds > 2e12) throw InputError("{} is out of range", key);
  return from_milliseconds(milliseconds);
}

ProcessTurn process_turn_from(const Json& object) {
  ProcessTurn turn{duration_at(object, "limit_ms"),
                   duration_at(object, "cpu_ms"),
                   duration_at(object, "wait_ms"),
                   object.contains("starved"),
                   {}};
  if (!object.contains("requests")) return turn;
  for (const Json& line : as_list(object["requests"], "requests")) {
    turn.requests.push_back(as_text(line, "a request"));
  }
  return turn;
}

}  // namespace

Json Answer::to_json() const {
  if (!asked) return nullptr;
  Json object{{"think_ms", rounded_milliseconds(spent)}};
  if (process) {
    object["cpu_ms"] = rounded_milliseconds(process->cpu);
    object["wait_ms"] = rounded_milliseconds(process->core_wait);
    // Rounded down, as a protocol sends it.
    object["limit_ms"] = std::chrono::floor<std::chrono::milliseconds>(process->limit).count();
    if (process->starved) object["starved"] = true;
    if (!process->requests.empty()) object["requests"] = process->requests;
  }
  if (status != Status::ok) {
    object["status"] = name_of(status);
    object["detail"] = detail;
  }
  notes.write_to(object);
  return object;
}

Answer Answer::from_json(const Json& object) {
  Answer answer;
  if (object.is_null()) return answer;
  const auto text = [&](const char* key) {
    return object.contains(key) ? as_text(object[key], key) : std::string();
  };
  answer.asked = true;
  answer.spent = duration_at(object, "think_ms");
  if (object.contains("limit_ms")) answer.process = process_turn_from(object);
  if (object.contains("status")) answer.fail(status_named(text("status")), text("detail"));
  answer.notes.say(text("message"));
  answer.notes.log = text("stderr");
  answer.notes.error = text("error");
  answer.notes.warning = text("warning");
  answer.notes.search_cut_short = object.contains("search_cut_short");
  if (object.contains("drawings")) answer.notes.read_drawings(object["drawings"]);
  return answer;
}

std::string too_late(Duration limit) {
  return fmt::format("did not answer within the {:.0f} ms it had left", in_milliseconds(limit));
}

void AnswerTotals::add(int turn, const Answer& answer, PlayerResult& player) {
  if (!answer.asked) return;
  ++answers_;
  const auto add_time = [this](Duration time, Duration& total, double& mean_ms, double& max_ms) {
    total += time;
    mean_ms = in_milliseconds(total) / answers_;
    max_ms = std::max(max_ms, in_milliseconds(time));
  };
  add_time(answer.spent, spent_, player.think_mean_ms, player.think_max_ms);
  if (answer.process) {
    add_time(answer.process->cpu, cpu_, player.cpu_mean_ms, player.cpu_max_ms);
    add_time(answer.process->core_wait, core_wait_, player.wait_mean_ms, player.wait_max_ms);
    player.starved |= answer.process->starved;
  }

  const Notes& notes = answer.notes;
  if (!notes.error.empty() && player.errors++ == 0) {
    player.first_error = notes.error;
    player.first_error_turn = turn;
  }
  if (!notes.warning.empty()) {
    for (const std::string_view line : split(notes.warning, '\n')) player.warn(line);
  }
  if (notes.search_cut_short && player.searches_cut_short++ == 0) {
    player.warn(fmt::format(
        "its safety clock cut its search short, first in turn {}, so this game may not repeat",
        turn));
  }
  if (!notes.log.empty()) {
    recent_log_ += notes.log;
    recent_log_.erase(
        0, recent_log_.size() - std::min(recent_log_.size(), PlayerResult::max_stderr_bytes));
  }
  if (answer.status != Status::ok) {
    player.status = answer.status;
    player.detail = answer.detail;
    player.failed_turn = turn;
    // The error that ended it, such as a class player's traceback, is what its author needs most.
    const std::string text = recent_log_ + notes.error;
    player.last_stderr =
        text.substr(text.size() - std::min(text.size(), PlayerResult::max_stderr_bytes));
  }
}

}  // namespace landgrab
