#include "course/roster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <iconv.h>
#include <utf8proc.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/corrections.hpp"
#include "league/names.hpp"
#include "match/external/package/package_file.hpp"

namespace landgrab {
namespace {

using Headings = std::initializer_list<std::string_view>;

// Each list is in order of preference, and has the headings of Canvas's and Moodle's exports.
const Headings id_headings{"id",        "studentid", "idnumber",     "studentnumber",
                           "sisuserid", "userid",    "canvasuserid", "sisloginid",
                           "loginid",   "username",  "emailaddress", "email"};
const Headings name_headings{"name", "fullname", "studentname", "student"};
const Headings first_name_headings{"firstname", "givenname"};
const Headings last_name_headings{"lastname", "surname", "familyname"};
const Headings team_headings{"team", "teamname", "group", "groupname", "groups"};

constexpr std::size_t most_title_rows = 50;
constexpr std::size_t most_roster_columns = 900;
constexpr std::size_t most_students = 10'000;

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;
};

/// UTF-8, from UTF-8 or from the UTF-16 that Excel calls Unicode Text.
std::string roster_text(std::string_view bytes) {
  std::string text(without_byte_order_mark(bytes));
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    std::string source = std::exchange(text, std::string(2 * bytes.size(), '\0'));
    char* from = source.data();
    char* to = text.data();
    std::size_t from_left = source.size();
    std::size_t to_left = text.size();
    const iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &from, &from_left, &to, &to_left);
    iconv_close(converter);
    if (from_left > 0) throw InputError("it is damaged UTF-16: save it as CSV UTF-8");
    text.resize(text.size() - to_left);
  }
  const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  for (utf8proc_ssize_t at = 0, line = 1; at < std::ssize(text);) {
    utf8proc_int32_t character = 0;
    at += utf8proc_iterate(start + at, std::ssize(text) - at, &character);
    if (character <= 0) throw InputError("line {} is not UTF-8 text: save it as CSV UTF-8", line);
    if (character == '\n') ++line;
  }
  return text;
}

/// Without the spaces around it, including the no-break ones that come from pasting.
std::string trimmed_cell(std::string cell) {
  for (std::size_t at = 0; (at = cell.find("\xC2\xA0", at)) != std::string::npos;) {
    cell.replace(at, 2, " ");
  }
  cell = trimmed(cell);
  // A column of ids or teams that has been through pandas has "101.0".
  const bool is_whole = cell.ends_with(".0") && parse_integer(cell.substr(0, cell.size() - 2));
  return cell.substr(0, cell.size() - (is_whole ? 2 : 0));
}

/// Removes the first cell from `text`, but not the separator or line end that follows it.
std::string take_cell(std::string_view& text, char separator, int& line) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  std::string cell;
  for (bool is_first = true; text.starts_with('"'); is_first = false) {
    const std::size_t end = text.find('"', 1);
    if (end == std::string_view::npos) throw InputError("line {} has a quote with no end", line);
    cell.append(is_first ? "" : "\"").append(text.substr(1, end - 1));
    text.remove_prefix(end + 1);
  }
  line += static_cast<int>(std::ranges::count(cell, '\n'));
  const std::string_view rest =
      text.substr(0, text.find_first_of(std::string{separator, '\r', '\n'}));
  text.remove_prefix(rest.size());
  return trimmed_cell(cell.append(rest));
}

/// The first `most` rows that are not empty, by RFC 4180.
std::vector<CsvRow> csv_rows(std::string_view text, char separator, std::size_t most) {
  std::vector<CsvRow> rows;
  for (int line = 1; !text.empty() && rows.size() < most; ++line) {
    CsvRow row{line, {take_cell(text, separator, line)}};
    while (text.starts_with(separator)) {
      text.remove_prefix(1);
      row.cells.push_back(take_cell(text, separator, line));
    }
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

bool has_heading(const CsvRow& row, Headings headings) {
  return std::ranges::any_of(row.cells, [&](const std::string& cell) {
    return std::ranges::count(headings, loose_name_key(cell)) > 0;
  });
}

bool is_roster_header(const CsvRow& row) {
  return row.cells.size() <= most_roster_columns && has_heading(row, id_headings) &&
         (has_heading(row, name_headings) || has_heading(row, last_name_headings));
}

/// The header, and the rows below it. The separator is the one that gives a header.
std::vector<CsvRow> roster_table(std::string_view text) {
  std::optional<InputError> failure;
  for (const char separator : {',', ';', '\t', '|'}) {
    std::vector<CsvRow> rows;
    try {
      rows = csv_rows(text, separator, most_title_rows + most_students + 1);
    } catch (const InputError& error) {
      failure = error;
    }
    const auto end = rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), most_title_rows);
    const auto header = std::find_if(rows.begin(), end, is_roster_header);
    if (header == end) continue;
    rows.erase(rows.begin(), header);
    if (rows.size() > most_students + 1) throw InputError("it has over {} students", most_students);
    if (rows.size() * rows[0].cells.size() > 1'000'000) throw InputError("it has too many cells");
    return rows;
  }
  if (failure) throw InputError("{}", failure->what());
  throw InputError("it has no header with the columns id, name and team");
}

/// The team as the roster spells it. Empty for what people and gradebooks write for no team.
std::string written_team(const Student& student) {
  constexpr std::array<std::string_view, 6> none{"no groups", "no group", "no team",
                                                 "none",      "n/a",      "#n/a"};
  const std::string team = student.column(team_headings);
  return loose_name_key(team).empty() || std::ranges::count(none, name_key(team)) > 0 ? "" : team;
}

Student student_in(const CsvRow& row, const CsvRow& header) {
  if (row.cells.size() > header.cells.size()) {
    throw InputError(
        "line {} has more cells than the header: put quotes around a name with a comma", row.line);
  }
  Student student;
  for (std::size_t index = 0; index < header.cells.size(); ++index) {
    if (header.cells[index].empty()) continue;
    student.columns.emplace_back(header.cells[index],
                                 index < row.cells.size() ? row.cells[index] : "");
  }
  student.name = student.column(name_headings);
  if (student.name.empty()) {
    student.name = trimmed(fmt::format("{} {}", student.column(first_name_headings),
                                       student.column(last_name_headings)));
  }
  student.team = allowed_name(written_team(student));
  return student;
}

/// Canvas's gradebook has rows for these, and one with no name for how grades are posted.
bool is_no_student(const Student& student) {
  return student.name == "Points Possible" || student.name == "Student, Test" ||
         (student.name.empty() && student.column(id_headings).empty() && student.team.empty());
}

/// Moodle's column "ID number" is often empty, so the first that every student has is taken.
std::string_view id_heading_of(const std::vector<Student>& students) {
  std::optional<std::string_view> partial;
  for (const std::string_view heading : id_headings) {
    const auto filled = std::ranges::count_if(
        students, [&](const Student& student) { return !student.column({heading}).empty(); });
    if (filled == std::ssize(students)) return heading;
    if (filled > 0 && !partial) partial = heading;
  }
  return partial.value_or("id");
}

void check_teams_differ(const std::vector<Student>& students, const std::vector<int>& lines) {
  std::map<std::string, std::size_t> first_member;
  for (std::size_t index = 0; index < students.size(); ++index) {
    const std::string& team = students[index].team;
    if (team.empty()) continue;
    checked_name("team", team);
    const std::size_t first = first_member.emplace(name_key(team), index).first->second;
    const std::string one = written_team(students[first]);
    const std::string other = written_team(students[index]);
    if (name_key(one) == name_key(other)) continue;
    throw InputError("the teams {} on line {} and {} on line {} would both be {}: change one",
                     quote(one), lines[first], quote(other), lines[index], quote(team));
  }
}

/// The ways in which a file's name can stand for the student.
std::vector<std::string> names_for(const Student& student) {
  std::vector<std::string> names;
  for (const std::string_view heading : id_headings) {
    const std::string id = student.column({heading});
    if (!id.empty()) names.insert(names.end(), {id, id.substr(0, id.find('@'))});
  }
  // Canvas puts the last name first, and which words those are is not known.
  std::vector<std::string_view> words = split(student.name, ' ');
  for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 10); ++turn) {
    names.push_back(fmt::format("{}", fmt::join(words, "")));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return names;
}

/// By the `name_key` of an earlier name.
std::map<std::string, std::string> renames_of(const League& league) {
  const Database database = league.read();
  std::map<std::string, std::string> renames;
  for (Statement query(database, "SELECT old, new FROM renames"); query.step();) {
    renames[name_key(query.text(0))] = query.text(1);
  }
  return renames;
}

/// The table `renames` keeps a lone student's team under this name, which no team or file can have.
/// So the team outlasts a roster without the student, and follows `rename`.
std::string lone_team_key(const Student& student) { return name_key("id/" + student.id); }

/// Names for the teams of lone students. They are drawn at random, because a classmate could work
/// out any function of the id or of the roster's order.
class NeutralNames {
 public:
  NeutralNames(const League& league, const std::vector<Student>& students) {
    for (const std::string& team : league.teams()) taken_.insert(loose_name_key(team));
    for (const BotVersion& version : league.versions()) taken_.insert(loose_name_key(version.name));
    for (const auto& [before, after] : renames_of(league)) {
      taken_.insert({loose_name_key(before), loose_name_key(after)});
    }
    for (const Student& student : students) {
      taken_.insert({loose_name_key(student.team), loose_name_key(student.id)});
    }
  }

  std::string draw() {
    std::uniform_int_distribution<std::size_t> number(1, 99 + 2 * taken_.size());
    while (true) {
      std::string name = fmt::format("solo-{}", number(device_));
      if (taken_.insert(loose_name_key(name)).second) return name;
    }
  }

 private:
  std::set<std::string> taken_;
  std::random_device device_;
};

/// By id, the teams that lone students began under their own names, before there was a roster.
std::map<std::string, std::string> teams_named_after(const League& league,
                                                     const std::vector<Student>& students) {
  std::map<std::string, std::set<const Student*>> bearers;
  std::set<std::string> others;
  for (const Student& student : students) {
    others.insert(student.team);
    for (const std::string& name : names_for(student)) {
      bearers[loose_name_key(name)].insert(&student);
    }
  }
  for (const Student& student : students_of(league)) others.insert(student.team);
  std::map<std::string, std::string> teams;
  for (const BotVersion& version : league.versions()) {
    const std::set<const Student*>& named = bearers[loose_name_key(version.team)];
    if (version.is_reference || others.contains(version.team) || named.size() != 1) continue;
    const Student& student = **named.begin();
    if (!student.team.empty()) continue;
    const std::string& first = teams.emplace(student.id, version.team).first->second;
    if (first == version.team) continue;
    throw InputError(
        "the teams {} and {} are both named after {}: `landgrab league move` joins them",
        quote(first), quote(version.team), quote(student.name));
  }
  return teams;
}

/// Gives each student without a team the one that their id has had, or else a new one.
void give_lone_teams(const League& league, std::vector<Student>& students, std::string_view why) {
  const std::map<std::string, std::string> known = renames_of(league);
  for (Student& student : students) {
    const auto team = known.find(lone_team_key(student));
    if (student.team.empty() && team != known.end()) student.team = team->second;
  }
  const std::map<std::string, std::string> begun = teams_named_after(league, students);
  NeutralNames names(league, students);
  std::map<std::string, std::string> fresh;
  for (Student& student : students) {
    if (!student.team.empty()) continue;
    student.team = names.draw();
    const auto own = begun.find(student.id);
    fresh[lone_team_key(student)] = own == begun.end() ? student.team : own->second;
  }
  league.write([&](const Database& database) {
    Statement add(database, "INSERT INTO renames VALUES (?, ?)");
    for (const auto& [key, team] : fresh) add.with(key, team).step();
  });
  for (const Student& student : students) {
    const auto own = begun.find(student.id);
    if (own == begun.end()) continue;
    rename_in_league(league, own->second, student.team, why, [](const auto&) {});
    // The student's name must lead to whichever team a later roster gives them.
    league.write([&](const Database& database) {
      Statement(database, "DELETE FROM renames WHERE old = ?").with(own->second).step();
    });
  }
}

std::vector<std::string> roster_changes(const std::vector<Student>& before,
                                        const std::vector<Student>& after) {
  std::map<std::string, const Student*> gone;
  for (const Student& student : before) gone[student.id] = &student;
  std::vector<std::string> changes;
  for (const Student& student : after) {
    const std::string who = fmt::format("{} ({})", student.name, student.id);
    const auto earlier = gone.extract(student.id);
    if (!earlier) {
      changes.push_back(fmt::format("{} joined {}", who, student.team));
    } else if (earlier.mapped()->team != student.team) {
      changes.push_back(
          fmt::format("{} moved from {} to {}", who, earlier.mapped()->team, student.team));
    }
  }
  for (const auto& [id, student] : gone) {
    changes.push_back(fmt::format("{} ({}) left {}", student->name, id, student->team));
  }
  return changes;
}

}  // namespace

std::string Student::column(std::initializer_list<std::string_view> headings) const {
  std::pair<std::ptrdiff_t, std::string> best(std::ssize(headings), "");
  for (const auto& [heading, value] : columns) {
    if (value.empty()) continue;
    const auto place = std::ranges::find(headings, loose_name_key(heading)) - headings.begin();
    if (place < best.first) best = {place, value};
  }
  return best.second;
}

std::string Student::canvas_id() const {
  const bool is_gradebook = std::ranges::any_of(columns, [](const auto& cell) {
    return cell.first == "SIS Login ID" || cell.first == "SIS User ID";
  });
  return is_gradebook ? column({"id"}) : column({"canvasuserid"});
}

std::vector<Student> parse_roster(std::string_view bytes) {
  const std::vector<CsvRow> rows = roster_table(roster_text(bytes));
  std::vector<Student> students;
  std::vector<int> lines;
  for (const CsvRow& row : std::span(rows).subspan(1)) {
    Student student = student_in(row, rows[0]);
    if (is_no_student(student) || row.cells == rows[0].cells) continue;
    students.push_back(std::move(student));
    lines.push_back(row.line);
  }
  if (students.empty()) throw InputError("it has no student");
  const std::string_view id_heading = id_heading_of(students);
  std::map<std::string, int> line_of_id;
  for (auto line = lines.begin(); Student & student : students) {
    student.id = student.column({id_heading});
    if (student.id.empty() || student.name.empty()) {
      throw InputError("line {} has no {}", *line, student.id.empty() ? "id" : "name");
    }
    const int first = line_of_id.emplace(name_key(student.id), *line).first->second;
    if (first != *line) {
      throw InputError("line {} has the id {}, as line {} does", *line, quote(student.id), first);
    }
    ++line;
  }
  check_teams_differ(students, lines);
  return students;
}

RosterChange load_roster(const League& league, const std::string& path, std::string_view why) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot read {}: {}", quote(path), error.message());
  std::vector<Student> students;
  try {
    if (size > max_roster_bytes) throw InputError("it is over {} MiB", max_roster_bytes >> 20);
    students = parse_roster(text_of_file(path));
  } catch (const InputError& cause) {
    throw InputError("the roster {}: {}", quote(path), cause.what());
  }

  const LeagueLock turn(league, "roster");
  // A team keeps the spelling that the league knows, or else the roster's first.
  std::map<std::string, std::string> spellings = renames_of(league);
  for (const std::string& team : league.teams()) spellings[name_key(team)] = team;
  for (Student& student : students) {
    student.team = spellings.emplace(name_key(student.team), student.team).first->second;
  }
  give_lone_teams(league, students, why);
  std::set<std::string> teams;
  for (const Student& student : students) teams.insert(student.team);
  const std::vector<Student> before = students_of(league);
  RosterChange change{static_cast<int>(students.size()), static_cast<int>(teams.size())};
  if (!before.empty()) change.changes = roster_changes(before, students);
  league.write([&](const Database& database) {
    database.execute("DELETE FROM students");
    Statement add(database, "INSERT INTO students VALUES (?, ?, ?, ?)");
    for (const Student& student : students) {
      Json columns = Json::object();
      for (const auto& [heading, value] : student.columns) columns.emplace(heading, value);
      add.with(student.id, student.name, student.team, to_line(columns)).step();
    }
    log_change(
        database, "roster",
        fmt::format("{} in {}", counted(change.students, "student"), counted(change.teams, "team")),
        why);
    for (const std::string& line : change.changes) log_change(database, "roster", line, why);
  });
  return change;
}

std::vector<Student> students_of(const League& league) {
  const Database database = league.read();
  std::vector<Student> students;
  for (Statement query(database, "SELECT * FROM students ORDER BY rowid"); query.step();) {
    Student& student = students.emplace_back(Student{query.text(0), query.text(1), query.text(2)});
    const Json columns = parse_json_object(query.text(3));
    for (const auto& [heading, value] : columns.items()) {
      student.columns.emplace_back(heading, as_text(value, "a student's column"));
    }
  }
  return students;
}

std::string find_team(const League& league, const std::string& name) {
  if (const auto team = spelling_among(league.teams(), name)) return *team;
  // Staff know a lone student by name or id.
  const auto own = TeamMatcher(league).match(name);
  if (own && std::ranges::count(students_of(league), *own, &Student::team) == 1) return *own;
  throw InputError("the league has no team {}", quote(name));
}

TeamMatcher::TeamMatcher(const League& league) : renamed_(renames_of(league)) {
  const auto add = [](Index& index, std::string_view text, const std::string& team) {
    const std::string key = loose_name_key(text);
    if (!key.empty() && index.emplace(key, team).first->second != team) index[key].clear();
  };
  const std::vector<std::string> teams = league.teams();
  std::set<std::string> names(teams.begin(), teams.end());
  for (const BotVersion& version : league.versions()) names.insert(version.name);
  names_.assign(names.begin(), names.end());
  for (const Student& student : students_of(league)) {
    has_roster_ = true;
    add(teams_, student.team, student.team);
    for (const std::string& name : names_for(student)) add(students_, name, student.team);
  }
}

std::optional<std::string> TeamMatcher::match(std::string_view text) const {
  if (auto name = spelling_among(names_, text)) return name;
  if (const auto found = renamed_.find(name_key(text)); found != renamed_.end()) {
    return found->second;
  }
  for (const Index* index : {&teams_, &students_}) {
    const auto found = index->find(loose_name_key(text));
    if (found == index->end()) continue;
    if (found->second.empty()) break;
    return found->second;
  }
  return std::nullopt;
}

}  // namespace landgrab
