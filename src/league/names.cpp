#include "league/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

constexpr std::size_t max_name_bytes = 64;

bool is_name_letter(unsigned char byte) { return byte >= 0x80 || std::isalnum(byte) != 0; }

bool is_name_character(char byte) {
  return is_name_letter(byte) || std::string_view(" _.-+").find(byte) != std::string_view::npos;
}

/// Text that is not UTF-8 is returned as it is.
std::string composed(std::string_view text, int options) {
  if (text.empty()) return "";
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
  return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

constexpr int folding = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

}  // namespace

std::string checked_name(std::string_view what, std::string_view name) {
  std::string text = composed(name, 0);
  if (text.empty() || text.size() > max_name_bytes || !is_name_letter(text[0]) ||
      text.ends_with(' ') || !std::ranges::all_of(text, is_name_character) ||
      printable(text) != text) {
    throw InputError(
        "the {} {} is not allowed: begin with a letter or digit, and use at most {} of those, "
        "spaces and _ . - +",
        what, quote(name), max_name_bytes);
  }
  return text;
}

std::string allowed_name(std::string_view text) {
  std::string name = printable(composed(text, 0));
  name.erase(name.begin(), std::ranges::find_if(name, is_name_letter));
  std::ranges::replace_if(
      name, [](char byte) { return !is_name_character(byte); }, '_');
  return std::string(trimmed(clipped(name, max_name_bytes)));
}

std::string name_key(std::string_view name) { return composed(name, folding); }

std::string loose_name_key(std::string_view name) {
  std::string key = composed(name, folding | UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
  std::erase_if(key, [](char byte) { return !is_name_letter(byte); });
  return key;
}

}  // namespace landgrab
