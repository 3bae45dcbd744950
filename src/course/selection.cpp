#include "course/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/roster.hpp"
#include "course/submissions.hpp"
#include "league/entry.hpp"
#include "process/command.hpp"

namespace landgrab {
namespace {

/// All that a team handed in, each in order of time.
struct TeamHistory {
  std::vector<BotVersion> versions;
  std::vector<Submission> submissions;
};

/// Has each team of the roster, and each other that is not only staff's.
std::map<std::string, TeamHistory> team_histories(const League& league,
                                                  const std::vector<BotVersion>& versions) {
  std::map<std::string, TeamHistory> teams;
  for (const Student& student : students_of(league)) teams[student.team];
  const bool has_roster = !teams.empty();
  std::map<std::string, const BotVersion*> last;
  for (const BotVersion& version : versions) last[version.name] = &version;
  for (const BotVersion& version : versions) {
    if (!last[version.name]->is_reference) teams[version.team].versions.push_back(version);
  }
  for (const Submission& submission : submissions_of(league)) {
    const BotVersion* version = last[submission.name];
    const std::string& team = version != nullptr ? version->team : submission.name;
    if ((version != nullptr && version->is_reference) || (has_roster && !teams.contains(team))) {
      continue;
    }
    teams[team].submissions.push_back(submission);
  }
  for (auto& [team, history] : teams) {
    std::ranges::stable_sort(history.versions, {}, &BotVersion::added);
  }
  return teams;
}

/// A version that staff retired is never marked, whenever they did that. A built-in bot that a new
/// release retired after the deadline was still the team's at the deadline.
std::vector<BotVersion> last_valid_before(const League& league, const TeamHistory& history,
                                          std::int64_t end) {
  const auto last = std::find_if(
      history.versions.rbegin(), history.versions.rend(), [&](const BotVersion& version) {
        return version.added <= end &&
               (version.state != BotVersion::State::retired ||
                (version.retired > end && is_outdated(league.game(), version)));
      });
  return last == history.versions.rend() ? std::vector<BotVersion>() : std::vector{*last};
}

/// Throws InputError if the time of a download would decide which version is marked, or how late
/// that is.
void check_times_are_known(const League& league, const TeamHistory& history,
                           const std::vector<BotVersion>& marked, const std::string& deadline,
                           std::int64_t due, std::int64_t end) {
  for (const Submission& one : history.submissions) {
    if (!one.has_download_time() || one.time <= due || !one.may_have_come_by(end) ||
        one.outcome == Submission::Outcome::refused) {
      continue;
    }
    if (!marked.empty() && marked[0].entrant == one.entrant && marked[0].added <= due) continue;
    const std::string folder = shell_quoted(league.folder());
    const std::filesystem::path copy =
        std::filesystem::path(league.folder()) / "submissions" / one.digest;
    throw InputError(
        "{} of {} has only the time of its download, and its mark depends on when it came. "
        "`landgrab league collect {} DOWNLOAD --deadline {}` takes all that Canvas did not mark "
        "LATE as on time, and `landgrab league submit {} {} {} --time TIME` states this one's time",
        quote(one.source), quote(one.name), folder, shell_quoted(deadline), folder,
        shell_quoted(one.name), shell_quoted(copy.string()));
  }
}

/// Adds a team's rows. Versions count until `end`, and are late after `due`.
void add_rows(const std::string& team, const TeamHistory& history,
              const std::vector<BotVersion>& marked, std::int64_t due, std::int64_t end,
              Selection& selection) {
  const Submission* latest = nullptr;
  for (const Submission& submission : history.submissions) {
    if (!submission.may_have_come_by(end)) continue;
    latest = &submission;
    if (submission.outcome != Submission::Outcome::pending) continue;
    throw InputError(
        "a submission of {} has not been checked yet: `landgrab league recheck` does that",
        quote(team));
  }
  const bool was_refused = latest != nullptr && latest->outcome == Submission::Outcome::refused;
  for (const BotVersion& version : marked) {
    TeamMark row{team, version, "ok", std::max<std::int64_t>(0, version.added - due)};
    if (row.seconds_late > 0) row.status = "late";
    if (was_refused && latest->time >= version.added) {
      row.status = fmt::format("{}older version: the latest submission was refused",
                               row.seconds_late > 0 ? "late, and an " : "");
    } else if (std::ranges::any_of(history.versions, [&](const BotVersion& other) {
                 return other.state == BotVersion::State::retired && other.name == version.name &&
                        other.added > version.added && other.added <= end;
               })) {
      row.status = fmt::format("{}older version: the latest was retired",
                               row.seconds_late > 0 ? "late, and an " : "");
    }
    selection.rows.push_back(row);
    selection.players.push_back(version);
  }
  if (!marked.empty()) return;
  TeamMark& row = selection.rows.emplace_back(TeamMark{team, {}, "no submission"});
  const auto next = std::ranges::upper_bound(history.versions, end, {}, &BotVersion::added);
  if (next != history.versions.end()) {
    row.status = "no valid submission before the deadline";
    row.seconds_late = next->added - due;
    for (const Submission& one : history.submissions) {
      if (one.entrant == next->entrant && one.has_download_time())
        row.seconds_late = unknown_lateness;
    }
  } else if (was_refused) {
    row.status = "no valid submission: refused";
  } else if (!history.versions.empty()) {
    row.status = "no valid submission: retired";
  }
}

}  // namespace

Selection select_versions(const League& league, const std::optional<std::string>& deadline_name,
                          double late_hours) {
  std::optional<Deadline> deadline;
  if (deadline_name) deadline = find_deadline(league, *deadline_name);
  const std::vector<BotVersion> versions = league.versions();
  const std::vector<Student> students = students_of(league);
  Selection selection;
  for (const BotVersion& version : versions) {
    if (version.is_reference && version.is_active()) selection.players.push_back(version);
  }
  for (const auto& [team, history] : team_histories(league, versions)) {
    if (league.is_void(team)) {
      selection.rows.push_back({team, {}, std::string(void_status)});
      continue;
    }
    const std::int64_t due =
        deadline ? deadline->time_for(team) : std::numeric_limits<std::int64_t>::max() / 2;
    const std::int64_t end = due + std::llround(3600 * late_hours);
    std::vector<BotVersion> marked = history.versions;
    std::erase_if(marked, [](const BotVersion& version) { return !version.is_active(); });
    if (deadline) {
      marked = last_valid_before(league, history, end);
      check_times_are_known(league, history, marked, deadline->name, due, end);
    }
    // A bot that staff retired, and that has no students, has left the league.
    const bool has_left =
        marked.empty() && std::ranges::count(students, team, &Student::team) == 0 &&
        !history.versions.empty() && history.versions.back().state == BotVersion::State::retired;
    if (!has_left) add_rows(team, history, marked, due, end, selection);
  }
  std::ranges::sort(selection.players, {}, &BotVersion::entrant);
  return selection;
}

std::map<std::string, std::optional<BotVersion>> marked_versions(const League& league,
                                                                 const Deadline& deadline) {
  std::map<std::string, std::optional<BotVersion>> marked;
  for (const auto& [team, history] : team_histories(league, league.versions())) {
    const auto last = last_valid_before(league, history, deadline.time_for(team));
    marked[team] = last.empty() || league.is_void(team) ? std::nullopt : std::optional(last[0]);
  }
  return marked;
}

}  // namespace landgrab
