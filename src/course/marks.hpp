// From a grading's results to marks, and to the files that gradebooks read.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/grading.hpp"
#include "course/roster.hpp"

namespace landgrab {

inline constexpr std::string_view usual_formula = "100 * result / best";

/// Throws InputError unless it is arithmetic on the variables that docs/course.md lists.
void check_formula(std::string_view formula);

/// Sorts the rows by result, and sets their ranks, margins and marks. Throws InputError.
void award_marks(Marks& marks);

enum class MarksFormat { teams, students, canvas, moodle };

/// Flat objects, for lines of CSV. `title` heads a gradebook's column of marks.
std::vector<Json> marks_table(const Marks& marks, const std::vector<Student>& students,
                              MarksFormat format, const std::string& title);

/// With a byte order mark, without which Excel does not read UTF-8.
std::string csv_file(const std::vector<Json>& rows);

}  // namespace landgrab
