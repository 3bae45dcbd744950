#include "show/text/text_table.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace landgrab {
namespace {

/// The columns that it takes on a terminal, where a colour code takes none.
std::size_t shown_width(const std::string& text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  std::size_t width = 0;
  bool in_colour_code = false;
  for (utf8proc_ssize_t at = 0; at < std::ssize(text);) {
    utf8proc_int32_t character = 0;
    at += std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(bytes + at, std::ssize(text) - at, &character));
    if (character == '\x1b') in_colour_code = true;
    if (!in_colour_code) width += utf8proc_charwidth(character);
    if (character == 'm') in_colour_code = false;
  }
  return width;
}

}  // namespace

std::string TextTable::text() const {
  std::vector<std::vector<std::string>> rows(1);
  for (const Column& column : columns_) rows[0].push_back(column.heading);
  rows.insert(rows.end(), rows_.begin(), rows_.end());

  std::vector<std::size_t> widths(columns_.size());
  for (const auto& row : rows) {
    for (std::size_t index = 0; index < widths.size(); ++index) {
      widths[index] = std::max(widths[index], shown_width(row[index]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t index = 0; index < widths.size(); ++index) {
      const std::string padding(widths[index] - shown_width(row[index]), ' ');
      line += columns_[index].align == Align::left ? row[index] + padding : padding + row[index];
      line += "  ";
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace landgrab
