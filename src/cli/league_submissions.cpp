// The `league` commands that take and list a course's submissions.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <set>
#include <thread>

#include "cli/commands.hpp"
#include "cli/league_course.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "course/deadlines.hpp"
#include "course/inbox.hpp"
#include "league/entry.hpp"
#include "league/names.hpp"

namespace landgrab::cli {
namespace {

namespace fs = std::filesystem;

std::string name_to_submit_as(const League& league, const std::string& text) {
  const TeamMatcher matcher(league);
  if (const auto name = matcher.match(text)) return *name;
  if (!matcher.has_roster()) return checked_name("team", text);
  throw InputError("{} is not one team or student of the roster", quote(text));
}

/// A command that ends by listing submissions.
struct SubmissionsCommand : LeagueCommand {
  void list(const League& league, const std::vector<Submission>& submissions) const {
    const std::vector<BotVersion> versions = league.versions();
    Json rows = Json::array();
    for (const Submission& one : submissions) rows.push_back(to_json(one, league, versions));
    answer(table_of(rows, {"id", "time", "name", "outcome", "version", "source", "detail"}),
           {{"submissions", rows}});
  }

  /// Checks those that are pending, and lists them with any others after the first `known`.
  void check_and_list(const League& league, std::int64_t known,
                      const SubmissionChecks::Report& report) const {
    std::set<std::int64_t> pending;
    for (const Submission& one : submissions_of(league)) {
      if (one.outcome == Submission::Outcome::pending) pending.insert(one.id);
    }
    SubmissionChecks(league, report, tell).finish();
    std::vector<Submission> submissions = submissions_of(league);
    std::erase_if(submissions, [&](const Submission& one) {
      return one.id <= known && !pending.contains(one.id);
    });
    list(league, submissions);
  }

  static std::int64_t last_id(const League& league) {
    return league.read().number("SELECT max(id) FROM submissions");
  }
};

struct SubmitCommand : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_word(app, "TEAM", team, "a team, or one of its students");
    add_word(app, "PATH", path, "a folder, an archive or a source file");
    app.add_option("--note", upload.about.note, "what is new in it")->type_name("TEXT");
    add_text_flag(app, "--time", time, "TIME", "when it was handed in (default: now)");
    app.add_flag("--no-check", skips_check, "only records it, for `recheck` to check");
    declare_why(app);
  }

  void run() {
    const League league = open();
    if (!fs::exists(path)) throw InputError("there is no {}", quote(path));
    check_note(upload.about.note);
    const fs::path place = fs::canonical(path);
    Submission& about = upload.about;
    about.name = name_to_submit_as(league, team);
    about.source = place.filename();
    about.time = time ? parse_time(*time) : time_now();
    upload.has_stated_time = time.has_value();
    upload.why = why;
    // A file of a bulk download has the name that its team gave it, as it has in `collect`.
    const std::string own_name = InboxName::of(about.source, false).part;
    upload.parts = {{place, is_directory(place) ? "" : own_name.empty() ? about.source : own_name}};
    const std::int64_t id = receive(league, upload, false).value().id;
    if (!skips_check) check_submissions(league, about.name, [](const Submission& /*checked*/) {});
    const std::vector<Submission> all = submissions_of(league);
    const Submission& submission = *std::ranges::find(all, id, &Submission::id);
    const std::vector<BotVersion> versions = league.versions();
    answer(receipt_text(submission, versions), to_json(submission, league, versions));
  }

  std::string team;
  std::string path;
  std::optional<std::string> time;
  bool skips_check = false;
  Upload upload;
};

struct CollectCommand : SubmissionsCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_word(app, "PATH", path, "an inbox, or a download of all submissions from Canvas or Moodle");
    add_text_flag(app, "--deadline", deadline, "NAME",
                  "a download's entries came by that deadline, unless Canvas marked them late");
    declare_why(app);
  }

  void run() const {
    const League league = open();
    std::optional<std::int64_t> time;
    if (deadline) time = std::min(time_now(), find_deadline(league, *deadline).time);
    const std::int64_t known = last_id(league);
    Inbox inbox(league, path, 0, tell, time, why);
    while (inbox.collect()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    check_and_list(league, known, [&](const Submission& checked) { inbox.report(checked); });
  }

  std::string path;
  std::optional<std::string> deadline;
};

struct ListSubmissions : SubmissionsCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_text_flag(app, "TEAM", team, "", "prints that team's receipts in full");
  }

  void run() const {
    const League league = open();
    if (!team) return list(league, submissions_of(league));
    const auto submissions = submissions_of(league, name_to_submit_as(league, *team));
    if (json) return list(league, submissions);
    const std::vector<BotVersion> versions = league.versions();
    for (const Submission& one : submissions) print(receipt_text(one, versions) + '\n');
  }

  std::optional<std::string> team;
};

struct RecheckCommand : SubmissionsCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    CLI::Option* whose = add_text_flag(app, "TEAM", team, "", "(default: all)");
    app.add_option("--submission", id, "checks only that one, and its team's that wait before it")
        ->type_name("ID")
        ->excludes(whose);
    declare_why(app);
  }

  void run() const {
    const League league = open();
    if (id) return list(league, {check_up_to(league, *id)});
    reopen_refused(league, team ? std::optional(name_to_submit_as(league, *team)) : team, why);
    check_and_list(league, last_id(league), [](const Submission& /*checked*/) {});
  }

  std::optional<std::string> team;
  std::optional<std::int64_t> id;
};

}  // namespace

void add_submission_commands(CLI::App& league) {
  add_command<SubmitCommand>(league, "submit", "Hand in one team's work, and print its receipt",
                             "  landgrab league submit course g1 g1.zip");
  add_command<CollectCommand>(league, "collect", "Take the submissions of an inbox or a download",
                              "  landgrab league collect course submissions.zip --deadline final");
  add_command<ListSubmissions>(league, "submissions", "List the submissions and their outcomes",
                               "  landgrab league submissions course g1");
  add_command<RecheckCommand>(league, "recheck", "Check refused or waiting submissions again",
                              "  landgrab league recheck course --why 'scipy is installed now'");
}

}  // namespace landgrab::cli
