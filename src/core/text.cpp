#include "core/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"

namespace landgrab {
namespace {

bool is_blank(char character) {
  return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

/// The length of the character that opens `text`, and its code; a length below 0 if it is invalid.
std::pair<std::ptrdiff_t, utf8proc_int32_t> first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  const std::ptrdiff_t length = utf8proc_iterate(bytes, std::ssize(text), &code);
  return {length, code};
}

/// The length of the character that opens `text`, or 0 if a terminal must not be sent it.
std::size_t harmless_length(std::string_view text) {
  const auto [length, code] = first_character(text);
  const bool changes_layout =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return length < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC || changes_layout ? 0
                                                                                         : length;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
  text.remove_prefix(word.size());
  return word;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : int{letter};
  };
  return std::ranges::equal(left, right, {}, lower, lower);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_number<std::int64_t>(text);
}

std::optional<double> parse_real(std::string_view text) { return parse_number<double>(text); }

int take_int(std::string_view& text, std::string_view what, int low, int high) {
  const std::string_view word = take_word(text);
  const auto number = parse_integer(word);
  if (number && *number >= low && *number <= high) return static_cast<int>(*number);
  throw InputError("{} must be a whole number from {} to {}, not {}", what, low, high, quote(word));
}

double take_real(std::string_view& text, std::string_view what) {
  const std::string_view word = take_word(text);
  const auto number = parse_real(word);
  if (number && std::isfinite(*number)) return *number;
  throw InputError("{} must be a number, not {}", what, quote(word));
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = harmless_length(text);
    if (length > 0) {
      result += text.substr(0, length);
    } else if (text[0] == '\n') {
      result += "\\n";
    } else if (text[0] == '\t') {
      result += "\\t";
    } else {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string_view clipped(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return text;
  for (std::size_t start = limit - std::min<std::size_t>(limit, 3); start < limit; ++start) {
    const std::ptrdiff_t length = first_character(text.substr(start)).first;
    if (length > 0 && start + length > limit) return text.substr(0, start);
  }
  return text.substr(0, limit);
}

std::string quote(std::string_view text) {
  const std::string_view shown = clipped(text, 200);
  return fmt::format("'{}{}'", printable(shown), shown.size() < text.size() ? "..." : "");
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace landgrab
