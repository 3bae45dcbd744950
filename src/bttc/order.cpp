#include "bttc/order.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

std::optional<int> parse_int(std::string_view word) {
  const auto number = parse_integer(word);
  if (!number || !std::in_range<int>(*number)) return std::nullopt;
  return static_cast<int>(*number);
}

}  // namespace

std::optional<Order> take_order(std::string_view& line) {
  const std::string_view first = take_word(line);
  const auto second = parse_int(take_word(line));
  if (!second) return std::nullopt;
  if (equal_ignoring_case(first, "BACK")) return Order::back(*second);
  const auto x = parse_int(first);
  if (!x) return std::nullopt;
  return Order::towards({*x, *second});
}

std::string to_text(const Order& order) {
  return order.goes_back ? fmt::format("BACK {}", order.rounds)
                         : fmt::format("{} {}", order.target.x, order.target.y);
}

}  // namespace landgrab::bttc
