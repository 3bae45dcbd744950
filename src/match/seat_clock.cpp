#include "match/seat_clock.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {

Settings with_clock(const Settings& options, std::string_view clock,
                    std::span<const std::string_view> clock_options) {
  for (const std::string_view assignment : split(clock, ',')) {
    const std::string_view name = trimmed(assignment.substr(0, assignment.find('=')));
    const auto is_it = [&](std::string_view known) { return equal_ignoring_case(known, name); };
    if (std::ranges::any_of(clock_options, is_it)) continue;
    throw InputError("a seat's clock may set {}, not {}", fmt::join(clock_options, " and "),
                     quote(name));
  }
  return Settings(options).set_list(clock);
}

}  // namespace landgrab
