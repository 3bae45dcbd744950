#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace landgrab {

using Json = nlohmann::ordered_json;

inline constexpr int max_json_depth = 64;
inline constexpr int max_json_keys = 1000;
inline constexpr int max_json_values = 1'000'000;

/// Parses one JSON object. Throws InputError if the text is anything else, nests deeper than
/// max_json_depth, has more than max_json_keys keys in one object, or holds more than
/// max_json_values values in all. NaN, Infinity and -Infinity, as Python writes them, read as null.
Json parse_json_object(std::string_view text);

/// The value as compact JSON on one line. Invalid UTF-8 in strings becomes U+FFFD.
std::string to_line(const Json& value);

// Checked access. Each throws an InputError that calls the value `what`.

const Json& member(const Json& object, std::string_view key);
const Json& as_list(const Json& value, std::string_view what);
const Json& as_list(const Json& value, std::string_view what, std::size_t length);
const std::string& as_text(const Json& value, std::string_view what);
double as_real(const Json& value, std::string_view what);
std::int64_t as_int64(const Json& value, std::string_view what);
int as_int(const Json& value, std::string_view what, int low, int high);

}  // namespace landgrab
