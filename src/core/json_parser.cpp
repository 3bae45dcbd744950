// parse_json_object. simdjson reads well-formed text several times faster than nlohmann's parser,
// but cannot say where an error is and has no spelling for NaN. So the text that it refuses goes to
// nlohmann's parser.

#include <simdjson.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <optional>

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// simdjson reserves about 15 bytes of address space for each byte of text.
constexpr std::size_t max_simdjson_bytes = std::size_t{6} << 20;

void check_depth(int depth) {
  if (depth <= max_json_depth) return;
  throw InputError("nested too deeply: more than {} levels", max_json_depth);
}

void check_key_count(std::size_t keys) {
  if (keys > max_json_keys) throw InputError("an object has more than {} keys", max_json_keys);
}

void check_value_count(std::size_t values) {
  if (values <= max_json_values) return;
  throw InputError("the JSON is too large: it has more than {} values", max_json_values);
}

/// `values` counts the values so far. A list or object is counted before it is built.
Json converted(simdjson::dom::element element, int depth, std::size_t& values) {
  using Type = simdjson::dom::element_type;
  switch (element.type()) {
    case Type::ARRAY: {
      const simdjson::dom::array items = element.get_array().value_unsafe();
      check_depth(depth);
      check_value_count(values += items.size());
      Json::array_t list;
      list.reserve(items.size());
      for (const auto item : items) list.push_back(converted(item, depth + 1, values));
      return list;
    }
    case Type::OBJECT: {
      const simdjson::dom::object members = element.get_object().value_unsafe();
      check_depth(depth);
      check_key_count(members.size());
      check_value_count(values += members.size());
      Json::object_t object;
      // Growing the object would copy its values, because its keys are const.
      object.reserve(members.size());
      for (const auto [key, value] : members) {
        object[std::string(key)] = converted(value, depth + 1, values);
      }
      return object;
    }
    case Type::INT64: {
      const std::int64_t number = element.get_int64().value_unsafe();
      return number < 0 ? Json(number) : Json(static_cast<std::uint64_t>(number));
    }
    case Type::UINT64: return element.get_uint64().value_unsafe();
    case Type::DOUBLE: return element.get_double().value_unsafe();
    case Type::STRING: return element.get_string().value_unsafe();
    case Type::BOOL: return element.get_bool().value_unsafe();
    default: return nullptr;
  }
}

std::optional<Json> parsed_by_simdjson(std::string_view text) {
  thread_local simdjson::dom::parser parser(max_simdjson_bytes);
  simdjson::dom::element root;
  if (text.empty() || text.size() > max_simdjson_bytes ||
      parser.parse(text.data(), text.size()).get(root) != simdjson::SUCCESS) {
    return std::nullopt;
  }
  std::size_t values = 1;
  return converted(root, 1, values);
}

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
std::string within_limits(std::string_view text) {
  std::string result;
  std::array<std::size_t, max_json_depth + 1> keys{};
  int depth = 0;
  std::size_t values = 1;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char next = text[at];
    if (next == '"') {
      at = after_string(text, at);
      continue;
    }
    if (next == '[' || next == '{') {
      check_depth(++depth);
      keys[depth] = 0;
      // Each value but the first in a list or object follows a comma.
      const std::size_t first = text.find_first_not_of(" \t\r\n", at + 1);
      if (first != std::string_view::npos && text[first] != ']' && text[first] != '}') ++values;
    } else if (next == ']' || next == '}') {
      depth = std::max(depth - 1, 0);
    } else if (next == ',') {
      check_value_count(++values);
    } else if (next == ':' && depth > 0) {
      check_key_count(++keys[depth]);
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
  const std::string_view before = text.substr(0, bytes - 1);
  const std::string_view rest = text.substr(before.rfind('\n') + 1);
  return fmt::format("line {}: {}", 1 + std::ranges::count(before, '\n'),
                     quote(clipped(rest.substr(0, rest.find('\n')), 60)));
}

Json parsed_by_nlohmann(std::string_view text) {
  try {
    return Json::parse(within_limits(text));
  } catch (const Json::parse_error& error) {
    throw InputError("malformed JSON at {}", place_of(text, error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("malformed JSON: a number is too large");
  }
}

}  // namespace

Json parse_json_object(std::string_view text) {
  std::optional<Json> value = parsed_by_simdjson(text);
  if (!value) value = parsed_by_nlohmann(text);
  if (!value->is_object()) {
    throw InputError("the line must be a JSON object, not {}", quote(trimmed(text)));
  }
  return std::move(*value);
}

}  // namespace landgrab
