#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "voronoi/protocol.hpp"

namespace landgrab::voronoi {
namespace {

void write_armies(std::string_view keyword, const Armies& armies, std::string& text) {
  for (int seat = 0; seat < seats; ++seat) {
    fmt::memory_buffer line;
    fmt::format_to(fmt::appender(line), "{} {} {}", keyword, seat, armies[seat].size());
    for (const Unit& unit : armies[seat]) {
      fmt::format_to(fmt::appender(line), FMT_COMPILE(" {} {} {}"), unit.id, unit.x, unit.y);
    }
    text.append(line.data(), line.size()) += '\n';
  }
}

void write_past(const Day& day, std::string& text) {
  text += fmt::format("past {} {} {}\n", day.number, fmt::join(day.cells_moved, " "),
                      fmt::join(day.cells_end, " "));
  write_armies("moved", day.moved, text);
  text += fmt::format("lost {}", day.losses.size());
  for (const Loss& loss : day.losses) {
    text += fmt::format(" {} {} {}", loss.seat, loss.id,
                        cause_names[static_cast<std::size_t>(loss.cause)]);
  }
  text += '\n';
}

void write_history(std::string_view range, const View& view, std::string& text) {
  constexpr std::size_t max_bytes = std::size_t{16} << 20;
  const auto day_or = [&range](std::int64_t otherwise) {
    const std::string_view word = take_word(range);
    const auto day = word.empty() ? otherwise : parse_integer(word);
    if (!day) throw InputError("{} is not a day", quote(word));
    return *day;
  };
  const std::int64_t first = day_or(1);
  const std::int64_t last = day_or(max_days);
  const auto write = [&](const Day& day) {
    if (day.number >= first && day.number <= last) write_past(day, text);
    return text.size() < max_bytes;
  };
  if (view.log != nullptr) {
    view.log->read(first, last, write);
  } else {
    for (const Day& day : view.history) {
      if (!write(day)) break;
    }
  }
  text += "go\n";
}

}  // namespace

RefereeSide::RefereeSide(const Settings& options, int /*players*/, int seat) {
  const Rules rules = rules_from(options);
  greeting_ =
      fmt::format("voronoi {} {} {} {} {} {}\n", protocol_version, seat, rules.days, rules.spawn,
                  rules.size, options.parameter("rules").text_of(options.real("rules")));
}

void RefereeSide::read_greeting_answer(std::string_view line) {
  constexpr std::string_view expected = "expected 'ready', then any of map, yesterday and history";
  if (!equal_ignoring_case(take_word(line), "ready")) throw InputError("{}", expected);
  for (std::string_view word; !(word = take_word(line)).empty();) {
    if (equal_ignoring_case(word, "map")) {
      map_ = true;
    } else if (equal_ignoring_case(word, "yesterday")) {
      yesterday_ = true;
    } else if (equal_ignoring_case(word, "history")) {
      history_ = true;
    } else {
      throw InputError("{}", expected);
    }
  }
}

void RefereeSide::write_turn(const View& view, std::string& text) const {
  const State& state = view.state;
  text += fmt::format("day {} {}\ncells {}\ntotals {}\n", state.day(),
                      std::chrono::floor<std::chrono::milliseconds>(view.time_left).count(),
                      fmt::join(state.territory().cells, " "), fmt::join(state.totals(), " "));
  write_armies("units", state.armies(), text);
  if (map_) {
    std::string map = state.territory().to_bytes(state.rules().size, '0' - 1);
    std::ranges::replace(map, '0' - 1, '.');
    text.append("map ").append(map) += '\n';
  }
  if (yesterday_ && view.yesterday.number > 0) write_past(view.yesterday, text);
  text += "go\n";
}

void RefereeSide::read_answer(std::string_view line, const View& view, Moves& moves, Notes& notes,
                              std::string& reply) const {
  if (std::string_view rest = line; equal_ignoring_case(take_word(rest), "history")) {
    if (!history_) throw InputError("history is kept only for a bot that says 'ready history'");
    write_history(rest, view, reply);
    return;
  }
  if (const std::size_t mark = line.find('#'); mark != std::string_view::npos) {
    notes.say(line.substr(mark + 1));
    line = line.substr(0, mark);
  }
  moves.assign(view.army().size(), {});
  std::size_t count = 0;
  for (std::string_view word; !(word = take_word(line)).empty(); ++count) {
    const auto number = parse_real(word);
    if (!number) throw InputError("{} is not a number", quote(word));
    if (count >= 2 * moves.size()) continue;
    (count % 2 == 0 ? moves[count / 2].distance : moves[count / 2].angle) = *number;
  }
  if (count != 2 * moves.size()) {
    throw InputError("expected a distance and an angle for each of {}, but got {}",
                     counted(std::ssize(moves), "unit"),
                     counted(static_cast<std::int64_t>(count), "number"));
  }
  const auto lost = std::ranges::count_if(moves, [](const Move& move) {
    return !std::isfinite(move.distance) || !std::isfinite(move.angle);
  });
  if (lost == 0) return;
  if (lost == std::ssize(moves)) {
    notes.error += "every move was NaN or infinite, so all units stayed\n";
  } else {
    notes.warning += "a move was NaN or infinite, so its unit stayed\n";
  }
}

}  // namespace landgrab::voronoi
