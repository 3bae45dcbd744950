// parse_json_object. simdjson's On Demand interface reads several times faster than nlohmann's
// parser. Unlike its DOM, it says where an error is, and shows a token such as NaN that it refuses.

#include <simdjson.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

namespace ondemand = simdjson::ondemand;

Json number_from(ondemand::number number) {
  if (number.is_double()) return number.get_double();
  if (number.is_uint64()) return number.get_uint64();
  const std::int64_t whole = number.get_int64();
  return whole < 0 ? Json(whole) : Json(static_cast<std::uint64_t>(whole));
}

/// `values` counts the values so far.
Json converted(ondemand::value value, int depth, int& values) {
  if (++values > max_json_values) {
    throw InputError("the JSON is too large: it has more than {} values", max_json_values);
  }
  const std::string_view token = value.raw_json_token();
  const char first = token.empty() ? ' ' : token[0];
  if (first == '"') return value.get_string().value();
  if (first == 't' || first == 'f') return value.get_bool().value();
  if (first != '[' && first != '{') {
    if (ondemand::number number; value.get_number().get(number) == simdjson::SUCCESS) {
      return number_from(number);
    }
    const std::string_view word = trimmed(token);
    if (word == "null" || word == "NaN" || word == "Infinity" || word == "-Infinity") return {};
    throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
  }
  if (depth > max_json_depth) {
    throw InputError("nested too deeply: more than {} levels", max_json_depth);
  }
  if (first == '[') {
    Json::array_t list;
    list.reserve(4);
    for (auto item : value.get_array()) list.push_back(converted(item.value(), depth + 1, values));
    return list;
  }
  // A Json object that grows copies its values, because its keys are const.
  std::vector<std::pair<std::string_view, Json>> members;
  for (auto field : value.get_object()) {
    if (members.size() == max_json_keys) {
      throw InputError("an object has more than {} keys", max_json_keys);
    }
    const std::string_view key = field.unescaped_key().value();
    members.emplace_back(key, converted(field.value().value(), depth + 1, values));
  }
  Json::object_t object;
  object.reserve(members.size());
  for (auto& [key, item] : members) object[std::string(key)] = std::move(item);
  return object;
}

/// Where the byte at `offset` is, and how that line starts.
std::string place_of(std::string_view text, std::size_t offset) {
  if (text.find('\n') == std::string_view::npos) {
    return fmt::format("column {}: {}", offset + 1, quote(clipped(text, 60)));
  }
  const std::string_view before = text.substr(0, offset);
  const std::string_view rest = text.substr(before.rfind('\n') + 1);
  return fmt::format("line {}: {}", 1 + std::ranges::count(before, '\n'),
                     quote(clipped(rest.substr(0, rest.find('\n')), 60)));
}

}  // namespace

Json parse_json_object(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("not JSON: it holds a NUL byte; save the file as UTF-8");
  }
  const std::string_view content = trimmed(text);
  if (!content.starts_with('{')) {
    throw InputError("the line must be a JSON object, not {}", quote(content));
  }
  if (!content.ends_with('}')) {
    throw InputError("malformed JSON, with no }} to end it, at {}",
                     place_of(text, text.find_last_not_of(" \t\r\n")));
  }
  thread_local ondemand::parser parser;
  const simdjson::padded_string padded(text);
  ondemand::document document;
  if (const auto error = parser.iterate(padded).get(document)) {
    throw InputError("malformed JSON in {}: {}", quote(content), simdjson::error_message(error));
  }
  const char* rest = padded.data() + text.size() - 1;
  try {
    int values = 0;
    Json object = converted(document.get_value(), 1, values);
    if (document.current_location().get(rest) != simdjson::SUCCESS) return object;
  } catch (const simdjson::simdjson_error&) {
    if (auto place = document.current_location(); !place.error()) rest = place.value();
  }
  throw InputError("malformed JSON at {}", place_of(text, rest - padded.data()));
}

}  // namespace landgrab
