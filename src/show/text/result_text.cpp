#include "show/text/result_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "show/text/board_text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

/// A bot's own lines, set off so that they cannot pass for ours.
std::string quoted_lines(std::string_view text) {
  std::string result;
  if (trimmed(text).empty()) return result;
  for (std::string_view line : split(text.substr(0, text.find_last_not_of("\r\n") + 1), '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    result += fmt::format("  | {}\n", printable(line));
  }
  return result;
}

std::string heading(const GameInfo& game, const Result& result) {
  std::string text =
      fmt::format("{}, seed {}: {}", game.title, result.seed, counted(result.turns, game.turn));
  if (!result.ending.empty()) {
    std::string ending = printable(result.ending);
    std::ranges::replace(ending, '_', ' ');
    text += fmt::format(" ({})", ending);
  }
  return text + "\n\n";
}

}  // namespace

std::string result_text(const GameInfo& game, const Result& result, const Terminal& terminal,
                        bool turns_are_days) {
  constexpr auto right = TextTable::Align::right;
  TextTable table({{"seat", right},
                   {"bot"},
                   {"rank", right},
                   {"score", right},
                   {"share", right},
                   {"mean ms", right},
                   {"max ms", right},
                   {"status"}});
  double total = 0;
  for (const PlayerResult& player : result.players) total += static_cast<double>(player.score);
  int seat = 0;
  for (const PlayerResult& player : result.players) {
    std::string status(name_of(player.status));
    if (player.errors > 0) status += ", " + counted(player.errors, "error");
    table.add_row(
        {seat_key(seat++, terminal), printable(player.label()), std::to_string(player.rank),
         std::to_string(player.score),
         fmt::format("{:.1f}%", 100 * static_cast<double>(player.score) / std::max(total, 1.0)),
         fmt::format("{:.3f}", player.think_mean_ms), fmt::format("{:.3f}", player.think_max_ms),
         status});
  }
  return heading(game, result) + table.text() + player_failures_text(result, turns_are_days);
}

std::string player_failures_text(const Result& result, bool turns_are_days) {
  const std::string_view turn_words = turns_are_days ? "on day" : "in turn";
  std::string text;
  int seat = 0;
  for (const PlayerResult& player : result.players) {
    const std::string who = fmt::format("Seat {} ({})", seat++, printable(player.label()));
    const bool is_shown_below = player.status != Status::ok && player.errors == 1 &&
                                player.last_stderr.ends_with(player.first_error);
    if (player.errors > 0 && !is_shown_below) {
      const std::string when = player.first_error_turn > 0
                                   ? fmt::format(", {} {}", turn_words, player.first_error_turn)
                                   : "";
      text += fmt::format("\n{} had {}. The first{}:\n{}", who, counted(player.errors, "error"),
                          when, quoted_lines(player.first_error));
    }
    for (const std::string& warning : player.warnings) {
      text += fmt::format("\n{}, warning: {}\n", who, printable(warning));
    }
    if (player.status != Status::ok) {
      text += fmt::format("\n{} is out since turn {}: {}\n", who, player.failed_turn,
                          printable(player.detail));
    } else if (player.warnings.empty()) {
      continue;
    }
    if (player.status == Status::timeout && !player.starved && player.cpu_max_ms > 0) {
      text += fmt::format(
          "Its most processor time in a turn was {:.1f} ms, and its longest wait for a core {:.1f} "
          "ms, which was not charged.\n",
          player.cpu_max_ms, player.wait_max_ms);
    }
    if (!trimmed(player.last_stderr).empty()) {
      text += "The end of its standard error:\n" + quoted_lines(player.last_stderr);
    }
  }
  return text;
}

std::string turn_text(const ReplayReader& replay) {
  std::string text;
  for (const std::string& event : replay.playback().events()) text += event + '\n';
  int seat = 0;
  for (const Answer& answer : replay.answers()) {
    const auto show = [&](std::string_view what, const std::string& words) {
      if (!words.empty()) text += fmt::format("seat {} {}:\n{}", seat, what, quoted_lines(words));
    };
    show("said", answer.notes.message());
    show("wrote to standard error", answer.notes.log);
    show("had an error", answer.notes.error);
    show("was warned", answer.notes.warning);
    ++seat;
  }
  return text;
}

}  // namespace landgrab
