// The libFuzzer target for what a course reads: rosters, times, formulas, file names and sources.

#include "course/deadlines.hpp"
#include "course/inbox.hpp"
#include "course/marks.hpp"
#include "course/source_tokens.hpp"
#include "harness.hpp"
#include "league/names.hpp"
#include "league/runtime.hpp"

namespace landgrab {
namespace {

void read_course_text(std::string_view bytes) {
  std::vector<Student> students;
  unless_refused([&] { students = parse_roster(bytes); });
  // Each team of an accepted roster must be able to name a folder.
  for (const Student& student : students) {
    if (!student.team.empty()) checked_name("team", student.team);
  }
  unless_refused([&] { parse_time(bytes); });
  unless_refused([&] { check_formula(bytes); });
  unless_refused([&] { read_requirements(file_of(bytes)); });
  InboxName::of(std::string(bytes.substr(0, 255)), false);
  for (const char* file : {"bot.py", "bot.cpp"}) source_tokens(file, bytes);
}

}  // namespace

extern "C" int fuzz_course(const char* data, std::size_t size) {
  return run(read_course_text, data, size);
}

}  // namespace landgrab
