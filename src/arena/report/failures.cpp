#include "arena/report/failures.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/text.hpp"

namespace landgrab {
namespace {

/// With "0" for each run of digits, and for each address such as 0x7f3a.
std::string without_numbers(std::string_view text) {
  std::string masked;
  for (std::size_t at = 0; at < text.size();) {
    const char* digits = text.substr(at).starts_with("0x") ? "0123456789abcdefx" : "0123456789";
    const std::size_t end = std::min(text.find_first_not_of(digits, at), text.size());
    masked += end > at ? '0' : text[at];
    at = std::max(end, at + 1);
  }
  return masked;
}

/// The groups of one bot and status, by their masked cause.
using GroupsByCause = std::map<std::string, FailureGroup>;

FailureGroup& group_for(const FailureRow& row, GroupsByCause& groups) {
  std::string cause = last_line(row.detail);
  // A slow bot's last output tells where it was, which is seldom why it was slow.
  const bool stderr_tells = row.status == Status::crashed;
  std::string key =
      without_numbers(cause + '\n' + (stderr_tells ? last_line(row.last_stderr) : ""));
  if (groups.size() >= max_failure_causes && !groups.contains(key)) key = cause = "other causes";
  return groups.try_emplace(key, FailureGroup{row.bot, cause}).first->second;
}

}  // namespace

Failures failures_in(const ReportSource& source, GameRange games, int first_candidate) {
  Failures failures;
  std::map<std::pair<int, Status>, GroupsByCause> groups;
  source.reader().for_each_failure(
      games, [&](const GameRow& game, int seat, const PlayerResult& player) {
        const bool failed = player.status != Status::ok;
        if (++(failed ? failures.count : failures.with_errors) <= max_failures_listed) {
          (failed ? failures.first : failures.first_with_errors)
              .push_back(source.failure(game, seat, player));
        }
        const int bot = std::min(game.entrants[seat], first_candidate);
        FailureGroup& group =
            group_for(source.failure_cause(game, seat, player), groups[{bot, player.status}]);
        if (bot == first_candidate) group.bot = "the candidates";
        if (++group.count <= max_failure_examples) {
          group.examples.push_back(source.failure(game, seat, player));
        }
      });

  std::vector<std::pair<int, FailureGroup*>> order;
  for (auto& [bot_and_status, causes] : groups) {
    for (auto& [key, group] : causes) order.emplace_back(bot_and_status.first, &group);
  }
  std::ranges::stable_sort(
      order, {}, [](const auto& entry) { return std::pair(entry.first, -entry.second->count); });
  for (const auto& [bot, group] : order) failures.groups.push_back(std::move(*group));
  return failures;
}

std::string FailureCounts::text() const {
  std::string words = failed > 0 ? "failed " + counted(failed, "time") : "";
  if (with_errors == 0) return words;
  return words + (failed > 0 ? " and " : "") + "reported errors " + counted(with_errors, "time");
}

}  // namespace landgrab
