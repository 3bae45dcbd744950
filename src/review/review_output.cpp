#include "review/review_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/text.hpp"
#include "show/page/page.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

Json sketch_json(const OrderSketch& sketch) {
  return {{"order", sketch.text}, {"paths", sketch.paths}};
}

/// The owners are in runs, as a value and a length. A piece is its seat, its id, x and y.
Json board_json(const Frame& frame, int players) {
  std::vector<int> owners;
  for (const int owner : frame.layers.front().cells) {
    if (owners.empty() || owners[owners.size() - 2] != owner)
      owners.insert(owners.end(), {owner, 0});
    ++owners.back();
  }
  const auto rounded = [](double place) { return std::round(100 * place) / 100; };
  Json pieces = Json::array();
  for (const Frame::Piece& piece : frame.pieces)
    pieces.push_back({piece.seat, piece.id, rounded(piece.x), rounded(piece.y)});
  return {{"owners", owners},
          {"pieces", std::move(pieces)},
          {"cells", std::vector(frame.cells.begin(), frame.cells.begin() + players)}};
}

constexpr auto to_the_right = TextTable::Align::right;
constexpr std::size_t most_habits_shown = 3;

std::string cost_text(double cost) {
  if (std::abs(cost) < 0.0005) cost = 0;  // Or it may be "-0.000".
  return fmt::format("{:.{}f}", cost, std::abs(cost) < 10 ? 3 : 0);
}

Json habit_json(const Habit& habit) {
  return {{"habit", habit.name},
          {"points", habit.points},
          {"turns", habit.turns},
          {"turn", habit.example_turn}};
}

std::string verdict_line(const Reviewer& reviewer, double loss, double agreement) {
  return fmt::format(
      "It lost {:.{}f} {} a turn. In {:.0f}% of the turns, {} as the grandmaster would.\n", loss,
      loss < 10 ? 2 : 0, reviewer.points_unit, 100 * agreement, reviewer.agreeing);
}

std::string turning_point_line(const Reviewer& reviewer, const TurningPoint& point) {
  const auto [turn, last_turn, before, after] = point;
  const bool is_chance = reviewer.outlook == "chance";
  const auto text = [&](double it) {
    return is_chance ? fmt::format("{:.0f}%", 100 * it) : fmt::format("{:.0f}", it);
  };
  return fmt::format(
      "The game turned in {}: its {} {} from {} to {}.\n",
      last_turn > turn ? fmt::format("turns {}-{}", turn, last_turn) : fmt::format("turn {}", turn),
      is_chance ? "chance of winning" : "expected score", after > before ? "rose" : "fell",
      text(before), text(after));
}

std::string mistakes_text(const Review& review) {
  if (review.mistakes.empty()) return "No order was clearly worse than the grandmaster's.\n";
  const Reviewer& reviewer = *review.reviewer;
  const bool has_points = reviewer.unit != reviewer.points_unit;
  std::vector<TextTable::Column> columns{{"turn", to_the_right},
                                         {fmt::format("cost in {}", reviewer.unit), to_the_right},
                                         {"95% interval", to_the_right}};
  if (has_points)
    columns.push_back({fmt::format("in {} of lead", reviewer.points_unit), to_the_right});
  columns.push_back({"why"});
  TextTable table(columns);
  const auto add_note = [&](std::string note) {
    std::vector<std::string> row(columns.size());
    row.back() = std::move(note);
    table.add_row(row);
  };
  for (const auto& [turn, last_turn, cost, points, explanation, repeated_in] : review.mistakes) {
    const bool was_decided = has_points && std::max(cost.high, -cost.low) < 0.0005;
    std::vector<std::string> row{
        last_turn > turn ? fmt::format("{}-{}", turn, last_turn) : std::to_string(turn),
        cost_text(cost.mean),
        was_decided ? "already decided"
                    : fmt::format("{} to {}", cost_text(cost.low), cost_text(cost.high))};
    if (has_points) row.push_back(fmt::format("{:.0f}", points.mean));
    row.push_back(printable(explanation.why));
    table.add_row(row);
    if (!repeated_in.empty())
      add_note(fmt::format("likewise in turn {}", fmt::join(repeated_in, ", ")));
    const std::string when = last_turn > turn ? fmt::format(" in turn {}", turn) : "";
    if (!explanation.played.text.empty())
      add_note(fmt::format("played{}: {}", when, explanation.played.text));
    add_note(fmt::format("better{}: {}", when, explanation.better.text));
  }
  return table.text();
}

std::vector<TextTable::Column> habit_columns(const Reviewer& reviewer) {
  return {{"habit"},
          {std::string(reviewer.points_unit), to_the_right},
          {"turns", to_the_right},
          {"see"}};
}

std::vector<std::string> habit_row(const Habit& habit, std::string example) {
  return {std::string(habit.name), fmt::format("{:.0f}", habit.points), std::to_string(habit.turns),
          std::move(example)};
}

}  // namespace

Json review_json(const Review& review) {
  Json mistakes = Json::array();
  for (const auto& [turn, last_turn, cost, points, explanation, repeated_in] : review.mistakes) {
    mistakes.push_back({{"turn", turn},
                        {"last_turn", last_turn},
                        {"cost", cost.mean},
                        {"ci95", {cost.low, cost.high}},
                        {"points", points.mean},
                        {"points_ci95", {points.low, points.high}},
                        {"why", explanation.why},
                        {"repeated_in", repeated_in},
                        {"played", sketch_json(explanation.played)},
                        {"better", sketch_json(explanation.better)},
                        {"pieces", explanation.pieces},
                        {"blamed", explanation.blamed}});
  }
  Json costs = Json::array();
  Json outlooks = Json::array();
  for (const Assessment& turn : review.turns) {
    const std::vector<double> seats(turn.outlook.begin(), turn.outlook.begin() + review.players);
    outlooks.push_back({{"turn", turn.turn}, {review.reviewer->outlook, seats}});
    if (!turn.had_choice) continue;
    costs.push_back({{"turn", turn.turn},
                     {"cost", std::max(0.0, turn.cost.result)},
                     {"points", std::max(0.0, turn.cost.points)}});
  }
  Json habits = Json::array();
  for (const Habit& habit : review.habits) habits.push_back(habit_json(habit));
  Json turning_point;
  if (const auto& it = review.turning_point) {
    turning_point = {
        {"turn", it->turn}, {"last_turn", it->last_turn}, {"from", it->before}, {"to", it->after}};
  }
  return {{"seat", review.seat},
          {"summary", {{"loss", review.loss}, {"agreement", review.agreement}}},
          {"turning_point", std::move(turning_point)},
          {"mistakes", std::move(mistakes)},
          {"habits", std::move(habits)},
          {"unit", review.reviewer->unit},
          {"points_unit", review.reviewer->points_unit},
          {"rollouts", review.rollouts},
          {"costs", std::move(costs)},
          {"outlook", std::move(outlooks)}};
}

std::string review_text(const Review& review, const Result& result) {
  std::string text =
      fmt::format("Seat {}, {}: {} reviewed with {}.\n", review.seat,
                  printable(result.players[review.seat].label()), counted(review.choices, "turn"),
                  counted(review.rollouts, "rollout"));
  if (review.choices > 0) text += verdict_line(*review.reviewer, review.loss, review.agreement);
  if (review.turning_point) text += turning_point_line(*review.reviewer, *review.turning_point);
  text += '\n' + mistakes_text(review);
  if (review.habits.empty()) return text;
  TextTable table(habit_columns(*review.reviewer));
  for (const Habit& habit :
       std::span(review.habits).first(std::min(most_habits_shown, review.habits.size())))
    table.add_row(habit_row(habit, fmt::format("turn {}", habit.example_turn)));
  return text + '\n' + table.text();
}

Json review_json(const LossesReview& review) {
  Json habits = Json::array();
  for (const auto& [habit, example] : review.habits) {
    habits.push_back(habit_json(habit));
    habits.back().update(
        {{"game", example.game}, {"seat", example.seat}, {"replay", example.replay}});
  }
  const Json summary{{"loss", review.loss}, {"agreement", review.agreement}};
  return {{"bot", review.bot},
          {"losses", review.losses},
          {"reviewed", review.reviewed},
          {"points_unit", review.reviewer->points_unit},
          {"summary", review.reviewed > 0 ? summary : Json()},
          {"habits", std::move(habits)}};
}

std::string review_text(const LossesReview& review) {
  if (review.losses == 0) return fmt::format("{} has lost no game.\n", printable(review.bot));
  const std::string text =
      fmt::format("{}: {} of {} reviewed.\n{}\n", printable(review.bot), review.reviewed,
                  counted(review.losses, "lost game"),
                  verdict_line(*review.reviewer, review.loss, review.agreement));
  if (review.habits.empty()) return text + "No known habit cost it anything.\n";
  TextTable table(habit_columns(*review.reviewer));
  for (const auto& [habit, example] :
       std::span(review.habits).first(std::min(most_habits_shown, review.habits.size()))) {
    table.add_row(habit_row(habit, fmt::format("{}, seat {}, turn {}", printable(example.replay),
                                               example.seat, habit.example_turn)));
  }
  return text + table.text();
}

std::string review_page(const Review& review, ReplayReader& replay) {
  ReplayPageOptions options;
  // The page shows an order on the board from which it was given.
  options.turn = review.mistakes.empty() ? 0 : review.mistakes.front().turn - 1;
  Json json = review_json(review);
  json["agreeing"] = review.reviewer->agreeing;
  for (std::size_t index = 0; const Mistake& mistake : review.mistakes) {
    Json& line = json["mistakes"][index++]["line"] = Json::array();
    for (const Frame& frame : mistake.explanation.line)
      line.push_back(board_json(frame, review.players));
  }
  options.extensions = to_line({{"review", std::move(json)}});
  return replay_page(replay, options);
}

}  // namespace landgrab
