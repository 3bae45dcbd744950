#include "review/review_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "show/page/page.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

Json sketch_json(const OrderSketch& sketch) {
  return {{"order", sketch.text}, {"paths", sketch.paths}};
}

std::string cost_text(double cost) { return fmt::format("{:.{}f}", cost, cost < 10 ? 3 : 0); }

}  // namespace

Json review_json(const Review& review) {
  Json mistakes = Json::array();
  for (const auto& [turn, cost, explanation, repeated_in] : review.mistakes) {
    mistakes.push_back({{"turn", turn},
                        {"cost", cost.mean},
                        {"ci95", {cost.low, cost.high}},
                        {"why", explanation.why},
                        {"repeated_in", repeated_in},
                        {"played", sketch_json(explanation.played)},
                        {"better", sketch_json(explanation.better)}});
  }
  Json costs = Json::array();
  for (const auto [turn, cost] : review.costs) costs.push_back({{"turn", turn}, {"cost", cost}});
  return {{"seat", review.seat},
          {"mistakes", std::move(mistakes)},
          {"unit", review.unit},
          {"rollouts", review.rollouts},
          {"costs", std::move(costs)}};
}

std::string review_text(const Review& review, const Result& result) {
  const std::string heading =
      fmt::format("Seat {}, {}: {} reviewed with {}.\n\n", review.seat,
                  printable(result.players[review.seat].label()),
                  counted(std::ssize(review.costs), "turn"), counted(review.rollouts, "rollout"));
  if (review.mistakes.empty()) return heading + "No order was clearly worse than another one.\n";
  constexpr auto right = TextTable::Align::right;
  TextTable table({{"turn", right},
                   {fmt::format("cost in {}", review.unit), right},
                   {"95% interval", right},
                   {"why"}});
  for (const auto& [turn, cost, explanation, repeated_in] : review.mistakes) {
    table.add_row({std::to_string(turn), cost_text(cost.mean),
                   fmt::format("{} to {}", cost_text(cost.low), cost_text(cost.high)),
                   printable(explanation.why)});
    if (!repeated_in.empty()) {
      table.add_row({"", "", "", fmt::format("likewise in turn {}", fmt::join(repeated_in, ", "))});
    }
    table.add_row({"", "", "", "better: " + explanation.better.text});
  }
  return heading + table.text();
}

std::string review_page(const Review& review, ReplayReader& replay) {
  ReplayPageOptions options;
  // The page shows an order on the board from which it was given.
  options.turn = review.mistakes.empty() ? 0 : review.mistakes.front().turn - 1;
  options.extensions = to_line({{"review", review_json(review)}});
  return replay_page(replay, options);
}

}  // namespace landgrab
