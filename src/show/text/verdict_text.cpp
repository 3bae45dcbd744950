#include "show/text/verdict_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "process/command.hpp"
#include "show/text/report_text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

std::string conclusion(const GameInfo& game, const Json& finding, std::string_view amount) {
  const std::string verdict = finding["verdict"];
  if (verdict == "equal") return fmt::format("equal: they differ by less than {}\n", amount);
  if (verdict != "undecided") return fmt::format("{0}: NEW is {0} than OLD\n", verdict);
  if (finding["stopped_by"] == "max_games") return "undecided: the games ran out\n";
  return fmt::format(
      "undecided: new seeds only repeat the same games, and copies are no evidence.\n{}",
      variety_advice(game));
}

}  // namespace

std::string verdict_text(const GameInfo& game, const Json& finding, std::string_view new_bot,
                         std::string_view old_bot) {
  const bool by_score = finding["measure"] == "score";
  const auto number = [&](double value) { return fmt::format("{:.{}f}", value, by_score ? 1 : 3); };
  const std::string unit = by_score ? "points" : "places";
  std::string text =
      fmt::format("{}, seed {}: {}, {}", game.title, to_line(finding["seed"]),
                  counted(finding["games"], "game"), counted(finding["rounds"], "distinct round"));
  if (finding["copies"] > 0) text += fmt::format(" and {} repeated", to_line(finding["copies"]));

  TextTable table(
      {{""}, {"bot"}, {by_score ? "mean score" : "mean place", TextTable::Align::right}});
  table.add_row({"NEW", printable(new_bot), number(finding["new_mean"])});
  table.add_row({"OLD", printable(old_bot), number(finding["old_mean"])});
  return fmt::format("{}\n\n{}{}\nNEW gains {} {} a game (95% interval: {} to {})\n{}", text,
                     table.text(), failures_text(finding["failures"]),
                     number(finding["difference"]), unit, number(finding["ci95"][0]),
                     number(finding["ci95"][1]),
                     conclusion(game, finding, number(finding["margin"]) + ' ' + unit));
}

std::string tuning_text(const GameInfo& game, const Json& tuning) {
  constexpr auto right = TextTable::Align::right;
  TextTable table({{"parameter"}, {"kind"}, {"range"}, {"start", right}, {"tuned", right}});
  for (const Json& row : tuning["parameters"]) {
    table.add_row({printable(row["name"].get<std::string>()), row["kind"],
                   to_line(row["low"]) + ".." + to_line(row["high"]), to_line(row["start"]),
                   to_line(row["value"])});
  }
  const std::string bot = tuning["bot"];
  return fmt::format("The search, over {}:\n\n{}{}\nThe check, on fresh seeds:\n{}\n{}\n",
                     counted(tuning["games"], "game"), table.text(),
                     failures_text(tuning["failures"]),
                     verdict_text(game, tuning["check"], bot, tuning["start"].get<std::string>()),
                     printable(shell_quoted(bot)));
}

}  // namespace landgrab
