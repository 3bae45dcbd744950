#include "course/marks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/selection.hpp"
#include "show/text/csv.hpp"
#include "show/text/league_text.hpp"

namespace landgrab {
namespace {

constexpr std::array<std::string_view, 10> formula_variables{
    "result", "best",  "worst", "share",    "place",
    "rank",   "teams", "games", "failures", "late_hours"};
constexpr std::array<std::string_view, 8> formula_words{"min", "max", "abs", "round",
                                                        "iif", "and", "or",  "not"};
constexpr std::size_t max_formula_bytes = 500;
/// Results that differ by less are the same, and differ only in the order of a sum.
constexpr double same_result = 1e-9;

/// SQLite does the arithmetic, in a database that is empty. It is given only numbers, operators
/// and the words above.
class Formula {
 public:
  explicit Formula(std::string_view text) : text_(text) {
    if (text.size() > max_formula_bytes) fail("it is too long");
    std::string sql = "SELECT ";
    for (int depth = 0; !text.empty();) {
      const auto end = std::ranges::find_if_not(text, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
      });
      const std::string_view token = text.substr(0, std::max<std::size_t>(1, end - text.begin()));
      text.remove_prefix(token.size());
      depth += token == "(" ? 1 : token == ")" ? -1 : 0;
      if (depth < 0 || (token == "," && depth == 0)) fail("it is not one expression");
      sql += sql_of(token);
    }
    try {
      // The last column makes it take every variable.
      statement_.emplace(database_, fmt::format("{}, ?{}", sql, formula_variables.size()));
    } catch (const InputError&) {
      fail("it is not a whole expression");
    }
  }

  /// Empty if it divides by zero.
  std::optional<double> operator()(const std::array<double, formula_variables.size()>& values) {
    statement_->reset();
    for (const double value : values) statement_->then(value);
    statement_->step();
    if (statement_->is_null(0) || !std::isfinite(statement_->real(0))) return std::nullopt;
    return statement_->real(0);
  }

  [[noreturn]] void fail(const std::string& reason) const {
    throw InputError("the formula {} will not do: {}", quote(text_), reason);
  }

 private:
  std::string sql_of(std::string_view token) const {
    const auto* variable = std::ranges::find(formula_variables, token);
    if (variable != formula_variables.end()) {
      return fmt::format(" ?{} ", variable - formula_variables.begin() + 1);
    }
    if (token.find_first_not_of("0123456789.") == std::string_view::npos) {
      // Whole numbers would be divided without a remainder.
      return fmt::format("{}{}", token, token.find('.') == std::string_view::npos ? ".0" : "");
    }
    // The spaces keep two operators from opening a comment.
    if (token.find_first_of("+-*/(), ") == 0 || std::ranges::count(formula_words, token) > 0) {
      return fmt::format(" {} ", token);
    }
    if (token.find_first_of("<>=!") == 0) return std::string(token);
    fail(fmt::format("it has {}, and the variables are {}", quote(token),
                     fmt::join(formula_variables, ", ")));
  }

  std::string text_;
  Database database_{"", Database::Access::write};
  std::optional<Statement> statement_;
};

double to_hundredths(double value) { return std::round(100 * value) / 100; }

double hours_late(const TeamMark& row) { return static_cast<double>(row.seconds_late) / 3600; }

/// Whole marks are written without a point, which every locale reads.
Json mark_cell(const TeamMark* row) {
  if (row == nullptr || !row->mark) return nullptr;
  const double mark = row->mark->mean;
  return mark == std::trunc(mark) && std::abs(mark) < 1e9 ? Json(std::llround(mark)) : Json(mark);
}

void put_mark(Json& object, const Marks& marks, const TeamMark* row) {
  const bool has_version = row != nullptr && row->version;
  object["mark"] = mark_cell(row);
  object["mark_ci95"] =
      has_version ? Json{row->mark->low, row->mark->high} : Json{nullptr, nullptr};
  object["status"] = row != nullptr ? row->status : "not in this grading";
  object["submitted"] = has_version ? Json(utc_text(row->version->added)) : Json();
  // Rounded up, so that a second late does not read as on time.
  const bool is_known = row != nullptr && row->seconds_late != unknown_lateness;
  object["late_hours"] = is_known ? Json(std::ceil(100 * hours_late(*row)) / 100) : Json();
  object["result"] = has_version ? Json(row->result.mean) : Json();
  object["formula"] = marks.formula;
  object["grading"] = marks.grading;
}

Json team_row(const Marks& marks, const TeamMark& row) {
  const bool has_version = row.version.has_value();
  Json object;
  object["rank"] = has_version ? Json(row.rank) : Json();
  object["team"] = row.team;
  object["name"] = has_version ? Json(row.version->name) : Json();
  object["version"] = has_version ? Json(row.version->number) : Json();
  object["games"] = row.games;
  put_estimate(object, "share", row.share, has_version);
  put_estimate(object, "mean_score", row.score, has_version);
  put_estimate(object, "mean_place", row.place, has_version);
  object["wins"] = row.wins;
  object["failures"] = row.failures;
  put_mark(object, marks, &row);
  return object;
}

/// Of a team with several active versions, the latest is its students' mark.
const TeamMark* row_of_team(const Marks& marks, const std::string& team) {
  const auto age = [](const TeamMark& row) {
    return row.version ? std::pair(row.version->added, row.version->entrant)
                       : std::pair<std::int64_t, int>();
  };
  const TeamMark* latest = nullptr;
  for (const TeamMark& row : marks.rows) {
    if (row.team == team && (latest == nullptr || age(row) > age(*latest))) latest = &row;
  }
  return latest;
}

Json student_row(const Marks& marks, const Student& student, const TeamMark* row) {
  const bool has_version = row != nullptr && row->version;
  Json object{{"id", student.id}, {"name", student.name}, {"team", student.team}};
  object["version"] = has_version ? Json(row->version->number) : Json();
  put_mark(object, marks, row);
  object["rank"] = has_version ? Json(row->rank) : Json();
  object["failures"] = has_version ? Json(row->failures) : Json();
  for (const auto& [heading, value] : student.columns) {
    const bool is_there = std::ranges::any_of(
        std::array{"id", "name", "team"},
        [&, &own = heading](const char* known) { return equal_ignoring_case(own, known); });
    if (!is_there) object[object.contains(heading) ? "roster " + heading : heading] = value;
  }
  return object;
}

/// Canvas looks a student up by ID, which is its own number, then by either SIS id, then by name.
Json canvas_row(const Student& student) {
  const auto sis_id = [&](std::initializer_list<std::string_view> headings) {
    const std::string id = student.column(headings);
    return id.empty() && student.canvas_id().empty() ? student.id : id;
  };
  return {{"Student", student.name},
          {"ID", student.canvas_id()},
          {"SIS User ID", sis_id({"sisuserid", "userid"})},
          {"SIS Login ID", sis_id({"sisloginid", "loginid"})},
          {"Section", student.column({"section", "sections"})}};
}

/// Moodle asks which column identifies the students, which holds marks, and which feedback.
Json moodle_row(const Student& student) {
  return {{"ID number", student.id},
          {"Email address", student.column({"emailaddress", "email"})},
          {"Full name", student.name}};
}

std::string feedback_text(const Marks& marks, const TeamMark* row) {
  if (row == nullptr) return "not in this grading";
  if (!row->version) return row->status;
  return fmt::format("{} has rank {} and the result {:.4f} in {}. The mark is {}{}",
                     row->version->label(), row->rank, row->result.mean,
                     counted(row->games, "game"), marks.formula,
                     row->status == "ok" ? "" : " (" + row->status + ')');
}

}  // namespace

void check_formula(std::string_view formula) { const Formula checked(formula); }

void award_marks(Marks& marks) {
  std::ranges::stable_sort(marks.rows, std::greater(), [](const TeamMark& row) {
    return row.version ? std::llround(row.result.mean / same_result) : -1;
  });
  const auto teams = std::ranges::count_if(
      marks.rows, [](const TeamMark& row) { return row.version.has_value(); });
  const std::span ranked(marks.rows.begin(), teams);
  for (TeamMark& row : std::span(marks.rows).subspan(teams)) {
    if (row.status != void_status) row.mark = Estimate{0, 0, 0};
  }
  if (ranked.empty()) return;
  const Estimate best = ranked.front().result;
  const double worst = ranked.back().result.mean;
  // If references beat every team, a bound relative to the best team would never be reached.
  const double scale = std::max(best.mean, 0.1);
  Formula formula(marks.formula);
  for (TeamMark& row : ranked) {
    const double result = row.result.mean;
    row.rank = 1 + static_cast<int>(std::ranges::count_if(ranked, [&](const TeamMark& other) {
                 return other.result.mean > result + same_result;
               }));
    // The best result is uncertain too, and every mark is relative to it.
    const double doubt =
        std::hypot(row.result.high - row.result.low, result / scale * (best.high - best.low)) / 2;
    row.margin = 100 * doubt / scale;
    const auto mark_at = [&](double value) {
      const auto mark = formula({value, std::max(best.mean, same_result), worst, row.share.mean,
                                 row.place.mean, static_cast<double>(row.rank),
                                 static_cast<double>(teams), static_cast<double>(row.games),
                                 static_cast<double>(row.failures), hours_late(row)});
      if (!mark) formula.fail(fmt::format("it divides by zero for {}", row.version->label()));
      return to_hundredths(*mark);
    };
    const auto [low, high] = std::minmax(
        {mark_at(std::max(0.0, result - doubt)), mark_at(std::min(best.mean, result + doubt))});
    row.mark = Estimate{mark_at(result), low, high};
  }
}

std::vector<Json> marks_table(const Marks& marks, const std::vector<Student>& students,
                              MarksFormat format, const std::string& title) {
  std::vector<Json> table;
  if (format == MarksFormat::teams) {
    for (const TeamMark& row : marks.rows) table.push_back(team_row(marks, row));
    return table;
  }
  for (const Student& student : students) {
    const TeamMark* row = row_of_team(marks, student.team);
    if (format == MarksFormat::students) {
      table.push_back(student_row(marks, student, row));
      continue;
    }
    const bool is_canvas = format == MarksFormat::canvas;
    Json& object = table.emplace_back(is_canvas ? canvas_row(student) : moodle_row(student));
    object[title] = mark_cell(row);
    if (!is_canvas) object[title + " feedback"] = feedback_text(marks, row);
  }
  return table;
}

std::string csv_file(const std::vector<Json>& rows) {
  std::string text = "\xEF\xBB\xBF";
  if (rows.empty()) return text;
  // The headings may be a roster's, so they are written as cells.
  Json headings = Json::array();
  for (const auto& [key, value] : rows[0].items()) {
    headings.push_back(value.is_array() ? Json::array({key + "_low", key + "_high"}) : Json(key));
  }
  text += csv_line(headings);
  for (const Json& row : rows) text += csv_line(row);
  return text;
}

}  // namespace landgrab
