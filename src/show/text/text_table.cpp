#include "show/text/text_table.hpp"

#include <algorithm>

namespace landgrab {
namespace {

/// Characters, not bytes, and without colour codes.
std::size_t shown_width(const std::string& text) {
  std::size_t width = 0;
  bool in_colour_code = false;
  for (const char byte : text) {
    if (byte == '\x1b') in_colour_code = true;
    if (!in_colour_code && (static_cast<unsigned char>(byte) & 0xC0) != 0x80) ++width;
    if (byte == 'm') in_colour_code = false;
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
