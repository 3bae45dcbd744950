// The `league` commands that mark a course's teams, and that find copied code.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <functional>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/league_course.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/worker_pool.hpp"
#include "course/corrections.hpp"
#include "course/marks.hpp"
#include "course/similar.hpp"
#include "course/team_files.hpp"
#include "io/atomic_file.hpp"
#include "league/format.hpp"
#include "league/names.hpp"
#include "match/external/package/bot_folder.hpp"
#include "show/text/league_text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab::cli {
namespace {

namespace fs = std::filesystem;

/// Throws InputError if writing there would replace something that `is_own` does not recognise.
void check_replaceable(const std::string& path, std::string_view what,
                       const std::function<bool(std::string_view)>& is_own) {
  constexpr std::uintmax_t most_bytes_read = 64 << 20;
  if (!fs::is_regular_file(path) || fs::is_empty(path)) return;
  std::string contents(std::min(fs::file_size(path), most_bytes_read), '\0');
  std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents));
  if (is_own(contents)) return;
  throw InputError("{} is not {}, and is not overwritten: give -o another name, or delete it",
                   quote(path), what);
}

/// Only its owner can read it, unless it replaces an earlier output that had another mode.
void write_private_file(const std::string& path, std::string_view contents) {
  const AtomicFile file(path, "");
  if (!fs::exists(path) || (fs::is_regular_file(path) && fs::is_empty(path))) {
    fs::permissions(file.path(), fs::perms::owner_read | fs::perms::owner_write);
  }
  file.write(contents);
  file.publish();
}

/// How the log's entry for a file of marks ends.
std::string checksum_text(std::string_view contents) {
  return fmt::format("of {} bytes with the checksum {:08x}", contents.size(), checksum(contents));
}

/// No layout tells marks from a gradebook's export or a roster, so the log says which are ours.
bool is_logged_marks(const League& league, std::string_view contents) {
  const std::string end = checksum_text(contents);
  return std::ranges::any_of(log_of(league), [&](const LogEntry& entry) {
    return entry.action == "marks" && entry.what.ends_with(end);
  });
}

struct GradeCommand : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    app.add_option("-o,--out", out, "the marks")->type_name("FILE.csv")->required();
    add_text_flag(app, "--format", format_name, "teams|students|canvas|moodle", "(default: teams)");
    CLI::Option* deadline = add_text_flag(app, "--deadline", request.deadline, "NAME",
                                          "marks each team's last valid version before it");
    add_text_flag(app, "--accept-late", late_hours, "HOURS", "versions so late count too")
        ->needs(deadline);
    add_text_flag(app, "--name", request.name, "NAME", "(default: the deadline's, or a number)");
    add_text_flag(app, "--formula", request.formula, "TEXT",
                  fmt::format("(default: {})", usual_formula));
    add_text_flag(app, "--column", column, "TITLE", "the assignment's name in Canvas or Moodle");
    CLI::Option* bound = add_text_flag(
        app, "--within", within, "PERCENT",
        "plays until each 95% interval is within so much of the best result (default: 5)");
    add_text_flag(app, "--games", games, "N", "plays so many for each player count, rounded up")
        ->excludes(bound);
    app.add_option("--grid", grid, "a list that replaces the league's, as in days=50,100")
        ->type_name("OPTION=LIST")
        ->allow_extra_args(false);
    execution.declare(app);
  }

  void read_request(const League& league) {
    const auto real = [](const char* flag, const std::string& text, double low, double high) {
      return Parameter::real(flag, low, low, high, "").parse(text);
    };
    if (games) request.games = whole_number("--games", *games, 1, most_games);
    if (within) request.within = real("--within", *within, 0.1, 100);
    if (late_hours) request.late_hours = real("--accept-late", *late_hours, 0, 1e5);
    for (const std::string& text : grid) {
      const std::size_t equals = text.find('=');
      if (equals == std::string::npos) {
        throw InputError("--grid must be OPTION=LIST, not {}", quote(text));
      }
      request.lists[league.game().options().parameter(text.substr(0, equals)).name] =
          text.substr(equals + 1);
    }
  }

  void run() {
    const League league = open();
    read_request(league);
    const auto format = static_cast<MarksFormat>(static_cast<int>(
        Parameter::choice("--format", {"teams", "students", "canvas", "moodle"}, "")
            .parse(format_name.value_or("teams"))));
    const std::vector<Student> students = students_of(league);
    if (format != MarksFormat::teams && students.empty()) {
      throw InputError("--format {} needs a roster: `landgrab league roster` loads one",
                       *format_name);
    }
    check_out(league);
    { const AtomicFile fails_before_the_games(out, league.options().path); }
    RunOptions where = league.options();
    execution.apply(where);
    const int cores = available_cores();
    Marks marks = grade(league, request, runner_for(execution),
                        where.jobs > 0 ? std::min(where.jobs, cores) : cores,
                        [&](const std::string& line) { json ? tell(line) : print(line + '\n'); });
    for (const TeamMark& row : marks.rows) {
      if (!students.empty() && std::ranges::count(students, row.team, &Student::team) == 0) {
        marks.warnings.push_back(fmt::format(
            "{} is marked, but has no student. If it is staff's, add it with --reference.",
            row.team));
      }
    }
    const std::string title = column.value_or("landgrab " + marks.grading);
    write(league, marks, csv_file(marks_table(marks, students, format, title)));
    report(marks, students);
  }

  void check_out(const League& league) const {
    check_replaceable(out, "a file of marks as this league wrote it",
                      [&](std::string_view contents) { return is_logged_marks(league, contents); });
  }

  void write(const League& league, const Marks& marks, const std::string& contents) const {
    check_out(league);  // The games may have taken hours.
    if (!is_logged_marks(league, contents)) {
      league.write([&](const Database& database) {
        log_change(database, "marks",
                   fmt::format("{}, in {} {}", marks.grading,
                               quote(fs::path(out).filename().string()), checksum_text(contents)));
      });
    }
    write_private_file(out, contents);
  }

  void report(const Marks& marks, const std::vector<Student>& students) const {
    const Json teams = marks_table(marks, {}, MarksFormat::teams, "");
    std::string text = table_of(
        teams, {"rank", "team", "version", "games", "failures", "mark", "mark_ci95", "status"});
    for (const std::string& warning : marks.warnings) text += printable(warning) + '\n';
    text += fmt::format("Wrote {}, with mark = {}, from {} in {}\n", printable(out), marks.formula,
                        counted(marks.games, "game"),
                        printable(fs::path(marks.databases[0]).parent_path().string()));
    answer(text, {{"grading", marks.grading},
                  {"formula", marks.formula},
                  {"games", marks.games},
                  {"databases", marks.databases},
                  {"teams", teams},
                  {"students", marks_table(marks, students, MarksFormat::students, "")},
                  {"warnings", marks.warnings}});
  }

  GradingRequest request;
  ExecutionFlags execution;
  std::string out;
  std::optional<std::string> format_name;
  std::optional<std::string> column;
  std::optional<std::string> games;
  std::optional<std::string> within;
  std::optional<std::string> late_hours;
  std::vector<std::string> grid;
};

struct GamesCommand : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_word(app, "TEAM", team, "whose games");
    add_text_flag(app, "--grading", name, "NAME", "(default: the latest)");
  }

  void run() const {
    const League league = open();
    std::vector<GradingGames> gradings = finished_gradings(league);
    std::erase_if(gradings, [&](const GradingGames& grading) {
      return name && name_key(*name) != name_key(grading.name);
    });
    if (gradings.empty()) {
      throw InputError("the league has no finished grading{}", name ? ' ' + quote(*name) : "");
    }
    auto seats = graded_seats(league, gradings.back());
    Json rows = Json::array();
    for (GradedSeat& seat : seats[find_team(league, team)]) {
      seat.row["database"] = seat.database;
      rows.push_back(seat.row);
    }
    answer(table_of(rows, {"players", "game", "options", "seat", "place", "status", "scores"}),
           {{"grading", gradings.back().name}, {"games", rows}});
  }

  std::string team;
  std::optional<std::string> name;
};

struct SimilarCommand : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    app.add_option("--with", others, "also compares with the teams of an earlier league")
        ->type_name("OTHER_DIR")
        ->allow_extra_args(false);
    app.add_option("--starter", starters, "a file or folder of code that every team was given")
        ->type_name("PATH")
        ->allow_extra_args(false);
    add_text_flag(app, "--pairs", most, "N", "how many to list (default: 50)");
    add_text_flag(app, "-o,--out", out, "FILE.html", "shows the matching parts side by side");
    add_text_flag(app, "--export", exported, "FOLDER", "writes the sources for MOSS or JPlag");
  }

  std::vector<ComparedBot> read_bots(std::vector<std::string>& warnings) const {
    std::vector<ComparedBot> bots = bots_to_compare(open(), ComparedBot::Role::team, warnings);
    for (const std::string& other : others) {
      std::ranges::move(bots_to_compare({all_games(), other}, ComparedBot::Role::earlier, warnings),
                        std::back_inserter(bots));
    }
    for (const std::string& path : starters) {
      if (!fs::exists(path)) throw InputError("--starter: there is no {}", quote(path));
      const std::string name = fs::canonical(path).filename();
      std::vector<PackageFile> files{{name, path}};
      if (fs::is_directory(path)) files = files_in_folder(path);
      bots.emplace_back(name, name, ComparedBot::Role::starter, files, warnings);
    }
    return bots;
  }

  void run() const {
    if (out) {
      check_replaceable(*out, "a page of similar code", [](std::string_view contents) {
        const std::string empty = similar_page({}, {});
        return contents.starts_with(empty.substr(0, empty.find("</title>")));
      });
    }
    std::vector<std::string> warnings;
    const std::vector<ComparedBot> bots = read_bots(warnings);
    const auto pairs = similar_pairs(bots, whole_number("--pairs", most.value_or("50"), 1, 10'000));
    if (exported) export_sources(bots, *exported);
    if (out) write_private_file(*out, similar_page(bots, pairs));
    TextTable table(
        {{"similarity", TextTable::Align::right}, {"version"}, {"version"}, {"longest match"}});
    Json rows = Json::array();
    for (const SimilarPair& pair : pairs) {
      const ComparedBot& one = bots[pair.bots[0]];
      const ComparedBot& other = bots[pair.bots[1]];
      Json passages = Json::array();
      std::vector<std::string> places;
      for (const SimilarPair::Passage& passage : pair.passages) {
        Json& sides = passages.emplace_back(Json::array());
        for (const int side : {0, 1}) {
          const std::string& file = bots[pair.bots[side]].files[passage.file[side]].name;
          sides.push_back(
              {{"file", file}, {"lines", {passage.first_line[side], passage.last_line[side]}}});
          places.push_back(fmt::format("{}:{}-{}", printable(file), passage.first_line[side],
                                       passage.last_line[side]));
        }
      }
      const bool is_reference = other.role == ComparedBot::Role::reference;
      table.add_row({fmt::format("{:.0f}%", 100 * pair.similarity), one.label,
                     printable(other.label) + (is_reference ? " (reference)" : ""),
                     fmt::format("{} and {}", places.at(0), places.at(1))});
      rows.push_back({{"teams", Json::array({one.team, other.team})},
                      {"similarity", pair.similarity},
                      {"versions", Json::array({one.label, other.label})},
                      {"shared", pair.shared},
                      {"reference", is_reference},
                      {"passages", passages}});
    }
    std::string text = pairs.empty() ? "No two teams have code in common.\n" : table.text();
    for (const std::string& warning : warnings) text += printable(warning) + '\n';
    answer(text, {{"pairs", rows}, {"warnings", warnings}});
  }

  std::vector<std::string> others;
  std::vector<std::string> starters;
  std::optional<std::string> most;
  std::optional<std::string> out;
  std::optional<std::string> exported;
};

}  // namespace

void add_marking_commands(CLI::App& league) {
  add_command<GradeCommand>(
      league, "grade", "Play a balanced tournament for marks",
      "  landgrab league grade course -o marks.csv --deadline final --format canvas");
  add_command<GamesCommand>(league, "games", "List the games behind a team's mark",
                            "  landgrab league games course g1");
  add_command<SimilarCommand>(league, "similar", "Find code that teams have in common",
                              "  landgrab league similar course --with last-year -o similar.html");
}

}  // namespace landgrab::cli
