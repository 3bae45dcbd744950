#include "show/text/csv.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace landgrab {
namespace {

std::string csv_cell(const Json& value) {
  if (value.is_null()) return "";
  if (!value.is_string()) return to_line(value);
  // This also takes away the tabs and line ends that could open a formula.
  const std::string text = printable(value.get_ref<const std::string&>());
  const std::string_view start = trimmed(text).substr(0, 1);
  std::string cell = start.find_first_of("=+-@") == 0 ? "'" : "";
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  // Some locales split cells at semicolons.
  return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::string ended(std::string line) {
  line.back() = '\r';
  return line + '\n';
}

}  // namespace

std::string csv_heading(const Json& row) {
  std::string line;
  for (const auto& [key, value] : row.items()) {
    line += key;
    if (value.is_array()) line.append("_low,").append(key).append("_high");
    line += ',';
  }
  return ended(line);
}

std::string csv_line(const Json& row) {
  std::string line;
  for (const Json& value : row) {
    line += value.is_array() ? csv_cell(value[0]) + ',' + csv_cell(value[1]) : csv_cell(value);
    line += ',';
  }
  return ended(line);
}

}  // namespace landgrab
