// A course's students, and their teams.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "league/league.hpp"

namespace landgrab {

struct Student {
  std::string id;
  std::string name;
  /// A student without one is a team alone.
  std::string team;
  /// Every column of the student's row, with its heading, in order.
  std::vector<std::pair<std::string, std::string>> columns;

  /// The value under the first of these headings that has one. They are given as `loose_name_key`s.
  std::string column(std::initializer_list<std::string_view> headings) const;
  /// Empty unless the roster came from Canvas.
  std::string canvas_id() const;
};

inline constexpr std::size_t max_roster_bytes = std::size_t{4} << 20;

/// Reads a CSV file as spreadsheets and gradebooks save it. Throws an InputError with the line.
std::vector<Student> parse_roster(std::string_view bytes);

struct RosterChange {
  int students = 0;
  int teams = 0;
  /// A line for each student who joined, left or moved. None for a league's first roster.
  std::vector<std::string> changes;
};

/// Replaces the league's roster by that of a file. Throws InputError.
RosterChange load_roster(const League& league, const std::string& path, std::string_view why);

/// In the roster's order.
std::vector<Student> students_of(const League& league);

/// The team that `name` stands for, in any letter case. Throws InputError.
std::string find_team(const League& league, const std::string& name);

/// Finds whose submission a file is, from the names that people and gradebooks give to files.
class TeamMatcher {
 public:
  explicit TeamMatcher(const League& league);

  bool has_roster() const { return has_roster_; }
  /// The one team or bot that has that name, had it before, or has a student with that name or id.
  std::optional<std::string> match(std::string_view text) const;

 private:
  /// Keys and what they stand for. A key that stands for several teams has "".
  using Index = std::map<std::string, std::string>;

  bool has_roster_ = false;
  std::vector<std::string> names_;
  Index renamed_;
  Index teams_;
  Index students_;
};

}  // namespace landgrab
