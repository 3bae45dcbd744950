#include "core/json.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

[[noreturn]] void reject(const Json& value, std::string_view what, std::string_view expected) {
  throw InputError("{} must be {}, not {}", what, expected, quote(to_line(value)));
}

}  // namespace

std::string to_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

const Json& member(const Json& object, std::string_view key) {
  const auto found = object.find(std::string(key));
  if (found == object.end()) throw InputError("the key \"{}\" is missing", key);
  return *found;
}

const Json& as_list(const Json& value, std::string_view what) {
  if (!value.is_array()) reject(value, what, "a list");
  return value;
}

const Json& as_list(const Json& value, std::string_view what, std::size_t length) {
  if (as_list(value, what).size() != length) {
    throw InputError("{} must be a list of {}, not of {}", what, length, value.size());
  }
  return value;
}

const std::string& as_text(const Json& value, std::string_view what) {
  if (!value.is_string()) reject(value, what, "a string");
  return value.get_ref<const std::string&>();
}

double as_real(const Json& value, std::string_view what) {
  if (!value.is_number()) reject(value, what, "a number");
  return value.get<double>();
}

std::int64_t as_int64(const Json& value, std::string_view what) {
  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  if (!value.is_number_integer() ||
      (value.is_number_unsigned() && value.get<std::uint64_t>() > largest)) {
    reject(value, what, "a 64-bit whole number");
  }
  return value.get<std::int64_t>();
}

int as_int(const Json& value, std::string_view what, int low, int high) {
  const double number = value.is_number() ? value.get<double>() : NAN;
  if (!(number >= low && number <= high && number == std::floor(number))) {
    reject(value, what, fmt::format("a whole number from {} to {}", low, high));
  }
  return static_cast<int>(number);
}

}  // namespace landgrab
