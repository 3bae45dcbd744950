#include "show/text/report_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

TextTable::Column figures(std::string heading) {
  return {std::move(heading), TextTable::Align::right};
}

std::string shown(const Json& value) {
  return value.is_string() ? printable(value.get<std::string>()) : to_line(value);
}

/// "12.5 ±0.3". Where an interval was cut at a bound, its longer arm.
std::string with_error(const Json& mean, const Json& interval, int decimals, double scale = 1) {
  const double middle = mean;
  const double reach =
      std::max(middle - interval[0].get<double>(), interval[1].get<double>() - middle);
  return fmt::format("{:.{}f} ±{:.{}f}", scale * middle, decimals, scale * reach, decimals);
}

std::string score_text(const Json& row) {
  return with_error(row["mean_score"], row["ci95"], row["mean_score"] < 10'000 ? 1 : 0);
}

std::string share_text(const Json& row) {
  return with_error(row["share"], row["share_ci95"], 1, 100);
}

std::string standings_text(const Json& standings) {
  TextTable table({figures("#"),
                   {"bot"},
                   figures("games"),
                   figures("mean score"),
                   figures("share %"),
                   figures("place"),
                   figures("wins"),
                   figures("draws"),
                   figures("rating"),
                   figures("failures")});
  for (int place = 0; const Json& row : standings) {
    if (row["games"] == 0) {
      table.add_row(
          {std::to_string(++place), shown(row["bot"]), "0", "-", "-", "-", "0", "0", "-", "0"});
      continue;
    }
    table.add_row({std::to_string(++place), shown(row["bot"]), shown(row["games"]), score_text(row),
                   share_text(row), fmt::format("{:.2f}", row["mean_place"].get<double>()),
                   shown(row["wins"]), shown(row["draws"]),
                   with_error(row["rating"], row["rating_ci95"], 0), shown(row["failures"])});
  }
  return table.text();
}

/// Each bot's interval on one axis, to see at a glance which overlap.
std::string plot_text(const Json& report, const Terminal& terminal) {
  const bool by_score = report["measure"] == "score";
  const char* mean = by_score ? "mean_score" : "rating";
  const char* interval = by_score ? "ci95" : "rating_ci95";
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Json& row : report["standings"]) {
    if (row["games"] == 0) continue;
    low = std::min(low, row[interval][0].get<double>());
    high = std::max(high, row[interval][1].get<double>());
  }
  if (low >= high) return "";
  const int width = std::clamp(terminal.columns - 40, 24, 60);
  const auto column = [&](double value) {
    return std::lround((value - low) / (high - low) * width);
  };
  const std::string left = fmt::format("{:.0f}", low);
  const int rest = std::max(1, width + 1 - static_cast<int>(left.size()));
  TextTable table(
      {{by_score ? "mean score" : "rating"}, {fmt::format("{}{:>{}.0f}", left, high, rest)}});
  for (const Json& row : report["standings"]) {
    if (row["games"] == 0) continue;
    std::string line(column(row[interval][0]), ' ');
    for (auto at = column(row[interval][0]); at <= column(row[interval][1]); ++at) {
      line += at == column(row[mean]) ? "●" : "─";
    }
    table.add_row({shown(row["bot"]), line});
  }
  return '\n' + table.text();
}

/// A row for each bot, and a column for each heading that `rows` lead to.
class Grid {
 public:
  void set(const Json& bot, const std::string& heading, std::string text) {
    add_heading(heading);
    cells_[{shown(bot), heading}] = std::move(text);
  }

  void add_heading(const std::string& heading) {
    if (std::ranges::count(headings_, heading) == 0) headings_.push_back(heading);
  }

  std::string text(const std::string& title, const Json& standings) {
    if (cells_.empty()) return "";
    std::vector<TextTable::Column> columns{{"bot"}};
    for (const std::string& heading : headings_) columns.push_back(figures(heading));
    TextTable table(columns);
    for (const Json& standing : standings) {
      std::vector<std::string> row{shown(standing["bot"])};
      for (const std::string& heading : headings_) {
        row.push_back(cells_.try_emplace({row[0], heading}, "-").first->second);
      }
      table.add_row(row);
    }
    return fmt::format("\n{}\n{}", title, table.text());
  }

 private:
  std::vector<std::string> headings_;
  std::map<std::pair<std::string, std::string>, std::string> cells_;
};

std::string head_to_head_text(const Json& report) {
  Grid grid;
  std::map<std::string, std::string> headings;
  for (const Json& row : report["standings"]) {
    const std::string heading = fmt::format("#{}", headings.size() + 1);
    grid.add_heading(headings[shown(row["bot"])] = heading);
  }
  for (const Json& row : report["head_to_head"]) {
    grid.set(
        row["bot"], headings[shown(row["against"])],
        fmt::format("{}-{}-{}", shown(row["wins"]), shown(row["draws"]), shown(row["losses"])));
  }
  return grid.text("Head to head: ahead-level-behind", report["standings"]);
}

std::string breakdowns_text(const Json& report) {
  std::map<std::string, Grid> by_option;
  for (const Json& row : report["by_option"]) {
    by_option[shown(row["option"])].set(row["bot"], shown(row["value"]), share_text(row));
  }
  std::string text;
  for (auto& [option, grid] : by_option) {
    text += grid.text("Share % by " + option, report["standings"]);
  }
  Grid by_seat;
  for (const Json& row : report["by_seat"]) {
    by_seat.set(row["bot"], shown(row["seat"]), share_text(row));
  }
  return text + by_seat.text("Share % by seat", report["standings"]);
}

std::string conduct_text(const Json& conduct) {
  TextTable table({{"bot"},
                   figures("mean ms"),
                   figures("max ms"),
                   figures("timeout"),
                   figures("crashed"),
                   figures("invalid"),
                   figures("with errors")});
  for (const Json& row : conduct) {
    table.add_row({shown(row["bot"]), fmt::format("{:.3f}", row["think_mean_ms"].get<double>()),
                   fmt::format("{:.3f}", row["think_max_ms"].get<double>()), shown(row["timeout"]),
                   shown(row["crashed"]), shown(row["invalid"]), shown(row["with_errors"])});
  }
  return "\nThink times and failures\n" + table.text();
}

std::string listed_troubles(const std::string& title, std::int64_t count, const Json& first) {
  constexpr int most_shown = 3;
  if (count == 0) return "";
  std::string text = fmt::format("\n{}{}:\n", title, count > most_shown ? "; the first" : "");
  for (int listed = 0; const Json& row : first) {
    if (++listed > most_shown) break;
    const std::string what = row["turn"].is_null()
                                 ? counted(row["errors"], "error")
                                 : shown(row["status"]) + " in turn " + shown(row["turn"]);
    // The last line of a traceback says what went wrong.
    const std::string detail = row["detail"];
    text += fmt::format("game {}, seat {} ({}), {}: {}\n  {}\n", shown(row["number"]),
                        shown(row["seat"]), shown(row["bot"]), what,
                        printable(split(trimmed(detail), '\n').back()), shown(row["command"]));
    if (const std::string words = row["stderr"]; !words.empty()) {
      text += fmt::format("  its last words: {}\n", printable(words));
    }
    if (!row["replay"].is_null()) text += fmt::format("  replay: {}\n", shown(row["replay"]));
  }
  return text;
}

}  // namespace

std::string report_text(const GameInfo& game, const Json& report, const Terminal& terminal) {
  std::string text =
      fmt::format("{}, seed {}: {}; ± is a 95% interval\n\n{}", game.title, shown(report["seed"]),
                  counted(report["games"], "game"), standings_text(report["standings"]));
  if (report.contains("conduct")) {
    text += plot_text(report, terminal) + head_to_head_text(report) + breakdowns_text(report) +
            conduct_text(report["conduct"]);
  }
  if (report["seed_is_idle"] == true) {
    text += fmt::format(
        "\nEach line-up scored the same under every seed, so more games add nothing.\n{}",
        variety_advice(game));
  }
  if (report["seats_are_even"] == false) {
    text +=
        "\nThe last round is not whole, so some bots have had other seats or options than the "
        "rest.\n";
  }
  return text + failures_text(report["failures"]);
}

std::string failures_text(const Json& failures) {
  const std::int64_t count = failures["count"];
  const std::int64_t with_errors = failures["with_errors"];
  return listed_troubles(counted(count, "failure"), count, failures["first"]) +
         listed_troubles(fmt::format("Errors were survived {}", counted(with_errors, "time")),
                         with_errors, failures["first_with_errors"]);
}

std::string variety_advice(const GameInfo& game) {
  const std::string_view lists = "give an option a list of values";
  if (game.variety.empty()) return fmt::format("For different games, {}.\n", lists);
  return fmt::format("For different games, add {} or {}.\n", game.variety, lists);
}

}  // namespace landgrab
