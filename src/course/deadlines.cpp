#include "course/deadlines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <regex>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/roster.hpp"
#include "league/names.hpp"
#include "match/external/package/package_file.hpp"
#include "process/command.hpp"
#include "show/text/league_text.hpp"

namespace landgrab {
namespace {

/// Makes the C library use a zone of the system's database, until the end of its scope.
class ZoneInUse {
 public:
  /// An empty name changes nothing.
  explicit ZoneInUse(const std::string& zone) {
    if (const char* own = std::getenv("TZ")) before_ = own;
    if (zone.empty()) return;
    // The library would take a name that it does not know for UTC.
    const std::string folder = environment_variable("TZDIR");
    const std::string file = (folder.empty() ? "/usr/share/zoneinfo" : folder) + '/' + zone;
    if (!text_of_file(file).starts_with("TZif")) {
      throw InputError("the time zone {} is not known here: give an offset, such as -05:00",
                       quote(zone));
    }
    setenv("TZ", (':' + file).c_str(), 1);
    tzset();
  }
  ZoneInUse(const ZoneInUse&) = delete;
  ZoneInUse& operator=(const ZoneInUse&) = delete;
  ~ZoneInUse() {
    before_ ? setenv("TZ", before_->c_str(), 1) : unsetenv("TZ");
    tzset();
  }

 private:
  std::optional<std::string> before_;
};

/// The one moment at which the zone's clocks show `clock`, which is given as if it were UTC.
std::int64_t moment_in(const std::string& zone, std::int64_t clock, std::string_view text) {
  const ZoneInUse in_use(zone);
  const auto offset_at = [](std::time_t moment) {
    std::tm parts{};
    return localtime_r(&moment, &parts)->tm_gmtoff;
  };
  std::set<std::int64_t> moments;
  for (const int day : {-86'400, 86'400}) {
    const std::int64_t moment = clock - offset_at(clock + day);
    if (moment + offset_at(moment) == clock) moments.insert(moment);
  }
  if (moments.size() == 1) return *moments.begin();
  throw InputError("the time {} comes {}, because the clocks change: give its offset", quote(text),
                   moments.empty() ? "never" : "twice");
}

}  // namespace

std::int64_t parse_time(std::string_view text) {
  static const std::regex form(
      R"((\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d?):?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)? ?)"
      R"((?:(Z|UTC)|([+-])(\d\d)(?::?([0-5]\d))?)? ?(?:\[?([A-Z]+(?:/[\w+-]+)+)\]?)?)",
      std::regex::icase);
  const std::string whole(trimmed(text));
  std::smatch parts;
  const auto number = [&](int part, int absent) {
    return parts[part].matched ? std::stoi(parts[part]) : absent;
  };
  if (whole.size() > 100 || !std::regex_match(whole, parts, form)) {
    throw InputError("a time must be like 2026-12-01T23:59-05:00, not {}", quote(text));
  }
  // A date alone, or 23:59, means the end of that day.
  const int hour = number(4, 23);
  const int minute = number(5, 59);
  const int second = number(6, hour == 23 && minute == 59 ? 59 : 0);
  const auto day = std::chrono::year(number(1, 0)) / number(2, 0) / number(3, 0);
  const int seconds = 3600 * hour + 60 * minute + second;
  if (!day.ok() || minute > 59 || second > 59 || seconds > 86'400 || number(9, 0) > 23) {
    throw InputError("there is no such time as {}", quote(text));
  }
  const std::int64_t clock =
      std::chrono::sys_seconds(std::chrono::sys_days(day)).time_since_epoch().count() + seconds;
  if (!parts[7].matched && !parts[8].matched) return moment_in(parts[11], clock, text);
  return clock - (parts[8] == "-" ? -1 : 1) * (3600 * number(9, 0) + 60 * number(10, 0));
}

std::int64_t Deadline::time_for(const std::string& team) const {
  return extensions.contains(team) ? std::max(time, extensions.at(team)) : time;
}

std::vector<Deadline> deadlines_of(const League& league) {
  const Database database = league.read();
  std::vector<Deadline> deadlines;
  for (Statement query(database, "SELECT * FROM deadlines ORDER BY name, team"); query.step();) {
    if (query.text(1).empty()) {
      deadlines.push_back({query.text(0), query.integer(2)});
    } else if (!deadlines.empty()) {
      deadlines.back().extensions[query.text(1)] = query.integer(2);
    }
  }
  std::ranges::stable_sort(deadlines, {}, &Deadline::time);
  return deadlines;
}

Deadline find_deadline(const League& league, const std::string& name) {
  for (const Deadline& deadline : deadlines_of(league)) {
    if (name_key(deadline.name) == name_key(name)) return deadline;
  }
  throw InputError("the league has no deadline {}: `landgrab league deadline` sets one",
                   quote(name));
}

Deadline set_deadline(const League& league, const std::string& name, std::int64_t time,
                      const std::optional<std::string>& team, std::string_view why) {
  std::vector<std::string> known;
  for (const Deadline& deadline : deadlines_of(league)) known.push_back(deadline.name);
  const std::string spelt = spelling_among(known, name).value_or(checked_name("deadline", name));
  const std::string whose = team ? find_team(league, *team) : "";
  if (team && time < find_deadline(league, spelt).time) {
    throw InputError("an extension cannot end before its deadline, which is {}",
                     utc_text(find_deadline(league, spelt).time));
  }
  league.write([&](const Database& database) {
    Statement(database, "INSERT OR REPLACE INTO deadlines VALUES (?, ?, ?)")
        .with(spelt, whose, time)
        .step();
    log_change(database, team ? "extension" : "deadline",
               fmt::format("{}{}{} is {}", spelt, team ? " for " : "", whose, utc_text(time)), why);
  });
  return find_deadline(league, spelt);
}

}  // namespace landgrab
