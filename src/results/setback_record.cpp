#include "results/setback_record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <climits>
#include <iterator>

namespace landgrab {

void SetbackRecorder::started(const PublicState& state) {
  if (rules_ == nullptr) return;
  counter_ = rules_->counter(state);
  counts_ = SetbackCounts(rules_->causes.size());
}

void SetbackRecorder::turn_played(const PublicState& /*state*/, int /*turn*/,
                                  std::span<const Answer> answers) {
  players_ = answers.size();
  if (counter_) counter_->count_turn(counts_);
}

std::string SetbackRecorder::text() const {
  if (!counter_) return "";
  std::string members;
  for (std::size_t cause = 0; cause < counts_.size(); ++cause) {
    if (counts_[cause] == SetbackCounts::value_type{}) continue;
    members.append(members.empty() ? "\"" : ",\"").append(rules_->causes[cause].name) += "\":";
    for (std::size_t seat = 0; seat < players_; ++seat) {
      fmt::format_to(std::back_inserter(members), "{}[{}]", seat == 0 ? '[' : ',',
                     fmt::join(counts_[cause][seat], ","));
    }
    members += ']';
  }
  return '{' + members + '}';
}

SetbackCounts parse_setbacks(const SetbackRules& rules, std::string_view text, int players) {
  const Json object = parse_json_object(text);
  SetbackCounts counts(rules.causes.size());
  for (std::size_t cause = 0; cause < counts.size(); ++cause) {
    const auto found = object.find(rules.causes[cause].name);
    if (found == object.end()) continue;
    for (int seat = 0; const Json& phases : as_list(*found, "a cause's setbacks", players)) {
      for (int phase = 0; const Json& count : as_list(phases, "a seat's setbacks", 3)) {
        counts[cause][seat][phase++] = as_int(count, "a count of setbacks", 0, INT_MAX);
      }
      ++seat;
    }
  }
  return counts;
}

}  // namespace landgrab
