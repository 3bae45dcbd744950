#include "results/setback_record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include <climits>
#include <iterator>

#include "core/error.hpp"

namespace landgrab {
namespace {

constexpr std::size_t max_record_bytes = 1 << 16;

void require_intact(bool is_intact) {
  if (!is_intact) throw InputError("the database is damaged: a game's setbacks cannot be read");
}

simdjson::dom::array list_of_length(simdjson::dom::element value, std::size_t length) {
  simdjson::dom::array list;
  require_intact(value.get(list) == simdjson::SUCCESS && list.size() == length);
  return list;
}

}  // namespace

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
  // A report reads one for every game, so no Json is built.
  thread_local simdjson::dom::parser parser(max_record_bytes);
  simdjson::dom::object causes;
  require_intact(parser.parse(text.data(), text.size()).get(causes) == simdjson::SUCCESS);
  SetbackCounts counts(rules.causes.size());
  for (std::size_t cause = 0; cause < counts.size(); ++cause) {
    simdjson::dom::element seats;
    if (causes[rules.causes[cause].name].get(seats) != simdjson::SUCCESS) continue;
    for (int seat = 0; const auto phases : list_of_length(seats, players)) {
      for (int phase = 0; const auto entry : list_of_length(phases, phase_names.size())) {
        std::uint64_t count = 0;
        require_intact(entry.get(count) == simdjson::SUCCESS && count <= INT_MAX);
        counts[cause][seat][phase++] = static_cast<int>(count);
      }
      ++seat;
    }
  }
  return counts;
}

}  // namespace landgrab
