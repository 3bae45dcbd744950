#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace landgrab {

/// Without surrounding spaces, tabs and line ends.
std::string_view trimmed(std::string_view text);

/// Some editors begin a UTF-8 file with that mark.
constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Removes the first blank-separated word from `text` and returns it; empty when there is none.
std::string_view take_word(std::string_view& text);

std::vector<std::string_view> split(std::string_view text, char separator);

bool equal_ignoring_case(std::string_view left, std::string_view right);

/// The whole of `text` as a decimal number, whatever the locale. A leading plus is allowed.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// Remove the next word from `text` and read it. Each throws an InputError that calls it `what`.
int take_int(std::string_view& text, std::string_view what, int low, int high);
double take_real(std::string_view& text, std::string_view what);

/// Text that is safe on one line of a terminal: control characters, direction overrides and
/// invalid UTF-8 become visible escapes.
std::string printable(std::string_view text);

/// At most `limit` bytes, never ending inside a UTF-8 character.
std::string_view clipped(std::string_view text, std::size_t limit);

/// A user's text for a message: printable, shortened if long, and in quotes.
std::string quote(std::string_view text);

/// "1 day", "2 days".
std::string counted(std::int64_t count, std::string_view noun);

/// The CRC-32 of zlib and gzip.
std::uint32_t checksum(std::string_view bytes);

}  // namespace landgrab
