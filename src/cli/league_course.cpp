// The `league` commands for a course's roster, deadlines and corrections.

#include "cli/league_course.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "course/corrections.hpp"
#include "course/deadlines.hpp"
#include "course/roster.hpp"
#include "course/selection.hpp"
#include "show/text/league_text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab::cli {
namespace {

struct RosterCommand : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_text_flag(app, "ROSTER", file, "", "a CSV file with the columns id, name and team");
    declare_why(app);
  }

  void run() const {
    const League league = open();
    const RosterChange change = file ? load_roster(league, *file, why) : RosterChange();
    Json students = Json::array();
    for (const Student& student : students_of(league)) {
      Json columns = Json::object();
      for (const auto& [heading, value] : student.columns) columns[heading] = value;
      students.push_back({{"id", student.id},
                          {"name", student.name},
                          {"team", student.team},
                          {"columns", columns}});
    }
    std::string text = fmt::format("The roster has {} in {}\n", counted(change.students, "student"),
                                   counted(change.teams, "team"));
    for (const std::string& line : change.changes) text += fmt::format("  {}\n", printable(line));
    answer(file ? text : table_of(students, {"id", "name", "team"}),
           {{"students", students}, {"changes", change.changes}});
  }

  std::optional<std::string> file;
};

struct DeadlineCommand : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    CLI::Option* named = add_text_flag(app, "NAME", name, "", "without one, all are listed");
    named->needs(add_text_flag(app, "TIME", time, "",
                               "such as 2026-12-01T23:59-05:00 or '2026-12-01 America/New_York'"));
    add_text_flag(app, "--team", team, "TEAM", "sets that team's extension")->needs(named);
    declare_why(app);
  }

  void run() const {
    const League league = open();
    if (name) set_deadline(league, *name, parse_time(time.value()), team, why);
    Json rows = Json::array();
    Json marked = Json::object();
    for (const Deadline& deadline : deadlines_of(league)) {
      rows.push_back({{"name", deadline.name}, {"team", nullptr}, {"time", deadline.time}});
      for (const auto& [whose, end] : deadline.extensions) {
        rows.push_back(
            {{"name", deadline.name}, {"team", whose}, {"time", deadline.time_for(whose)}});
      }
      Json& labels = marked[deadline.name] = Json::object();
      for (const auto& [whose, version] : marked_versions(league, deadline)) {
        labels[whose] = version ? Json(version->label()) : Json();
      }
    }
    answer(table_of(rows, {"name", "time", "team"}), {{"deadlines", rows}, {"marked", marked}});
  }

  std::optional<std::string> name;
  std::optional<std::string> time;
  std::optional<std::string> team;
};

/// A command that answers with the entry that it made in the log.
struct Correction : LeagueCommand {
  void answer_from_log(const League& league, const char* verb) const {
    const LogEntry entry = log_of(league).back();
    answer(fmt::format("{} {}\n", verb, entry.what), to_json(entry));
  }
};

template <bool is_void>
struct VoidCommand : Correction {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_word(app, "TEAM", team, "the team");
    declare_why(app)->required(is_void);
  }

  void run() const {
    const League league = open();
    set_void(league, team, is_void, why);
    answer_from_log(league, is_void ? "Voided" : "Restored");
  }

  std::string team;
};

struct RenameCommand : Correction {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_word(app, "OLD", old_name, "a team or a bot");
    add_word(app, "NEW", new_name, "its new name");
    declare_why(app);
  }

  void run() const {
    const League league = open();
    rename_in_league(league, old_name, new_name, why, tell);
    answer_from_log(league, "Renamed");
  }

  std::string old_name;
  std::string new_name;
};

struct MoveCommand : Correction {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_word(app, "NAME", name, "a bot");
    add_word(app, "TEAM", team, "its new team");
    declare_why(app);
  }

  void run() const {
    const League league = open();
    move_to_team(league, name, team, why);
    answer_from_log(league, "Moved");
  }

  std::string name;
  std::string team;
};

struct LogCommand : LeagueCommand {
  void declare(CLI::App& app) { declare_folder(app); }

  void run() const {
    Json rows = Json::array();
    for (const LogEntry& entry : log_of(open())) rows.push_back(to_json(entry));
    answer(table_of(rows, {"time", "user", "action", "what", "why"}), {{"log", rows}});
  }
};

}  // namespace

CLI::Option* add_word(CLI::App& app, const char* name, std::string& word, const char* help) {
  return app.add_option(name, word, help)->type_name("")->required();
}

std::string table_of(const Json& rows, const std::vector<std::string>& keys) {
  std::vector<TextTable::Column> columns;
  for (const std::string& key : keys) columns.push_back({key});
  TextTable table(columns);
  for (const Json& row : rows) {
    std::vector<std::string> cells;
    for (const std::string& key : keys) {
      const Json& value = row.at(key);
      if (key == "time") {
        cells.push_back(utc_text(value));
      } else if (value.is_array()) {
        cells.push_back(value[0].is_null() ? ""
                                           : fmt::format("{} to {}", value[0].get<double>(),
                                                         value[1].get<double>()));
      } else if (value.is_string()) {
        cells.push_back(printable(split(value.get_ref<const std::string&>(), '\n').front()));
      } else {
        cells.push_back(value.is_null() ? "" : to_line(value));
      }
    }
    table.add_row(std::move(cells));
  }
  return table.text();
}

void add_course_commands(CLI::App& league) {
  add_command<RosterCommand>(league, "roster", "Load or list the students and their teams",
                             "  landgrab league roster course roster.csv");
  add_command<DeadlineCommand>(league, "deadline", "Set or list deadlines and extensions",
                               "  landgrab league deadline course final 2026-12-01T23:59-05:00");
  add_submission_commands(league);
  add_marking_commands(league);
  add_command<VoidCommand<true>>(league, "void", "Stop a team, and leave its games out",
                                 "  landgrab league void course g3 --why 'copied from g5'");
  add_command<VoidCommand<false>>(league, "restore", "Undo a void",
                                  "  landgrab league restore course g3 --why 'cleared'");
  add_command<RenameCommand>(league, "rename", "Rename a team or a bot",
                             "  landgrab league rename course g1 Pathfinders");
  add_command<MoveCommand>(league, "move", "Give a bot and all its versions to another team",
                           "  landgrab league move course ana g2");
  add_command<LogCommand>(league, "log", "Show what staff changed, when and why",
                          "  landgrab league log course");
}

}  // namespace landgrab::cli
