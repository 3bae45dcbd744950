#include "core/json.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// The position after the string that opens at `start`.
std::size_t after_string(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

std::size_t non_finite_length(std::string_view text) {
  for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
    if (text.starts_with(word)) return word.size();
  }
  return 0;
}

/// Checks the limits before the parser builds anything, and spells non-finite numbers as null.
std::string vetted(std::string_view text) {
  std::string result;
  std::array<int, max_json_depth + 1> keys{};
  int depth = 0;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char next = text[at];
    if (next == '"') {
      at = after_string(text, at);
      continue;
    }
    if (next == '[' || next == '{') {
      if (++depth > max_json_depth) {
        throw InputError("nested too deeply: more than {} levels", max_json_depth);
      }
      keys[depth] = 0;
    } else if (next == ']' || next == '}') {
      depth = std::max(depth - 1, 0);
    } else if (next == ':' && ++keys[depth] > max_json_keys) {
      throw InputError("an object has more than {} keys", max_json_keys);
    } else if (next == '\0') {
      throw InputError("not JSON: it holds a NUL byte; save the file as UTF-8");
    } else if (const std::size_t length = non_finite_length(text.substr(at))) {
      result.append(text, copied, at - copied).append("null");
      at = copied = at + length;
      continue;
    }
    ++at;
  }
  return result.append(text, copied);
}

/// Where the parser stopped, having read `bytes`, and how that line starts.
std::string place_of(std::string_view text, std::size_t bytes) {
  if (text.find('\n') == std::string_view::npos) {
    return fmt::format("column {}: {}", bytes, quote(clipped(text, 60)));
  }
  const std::size_t line = split(text.substr(0, bytes - 1), '\n').size();
  return fmt::format("line {}: {}", line, quote(clipped(split(text, '\n')[line - 1], 60)));
}

[[noreturn]] void reject(const Json& value, std::string_view what, std::string_view expected) {
  throw InputError("{} must be {}, not {}", what, expected, quote(to_line(value)));
}

}  // namespace

Json parse_json_object(std::string_view text) {
  Json value;
  try {
    value = Json::parse(vetted(text));
  } catch (const Json::parse_error& error) {
    throw InputError("malformed JSON at {}", place_of(text, error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("malformed JSON: a number is too large");
  }
  if (!value.is_object()) reject(value, "the line", "a JSON object");
  return value;
}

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
