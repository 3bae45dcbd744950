#include "results/figures.hpp"

#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace landgrab {

std::optional<DataLine> DataLine::parse(std::string_view line) {
  const std::string_view tag = take_word(line);
  const std::string_view kind = tag.substr(0, tag.find(']') + 1);
  DataLine data;
  data.adds = equal_ignoring_case(kind, "[PDATA+]");
  data.is_about_bot = data.adds || equal_ignoring_case(kind, "[PDATA]");
  const std::size_t equals = line.find('=');
  if (!(data.is_about_bot || equal_ignoring_case(kind, "[TDATA]")) || equals == std::string::npos) {
    return std::nullopt;
  }
  if (const std::string_view turn = tag.substr(kind.size()); !turn.empty()) {
    const auto number = parse_integer(turn.substr(1, turn.size() - 2));
    if (!number || !std::in_range<std::uint16_t>(*number)) return std::nullopt;  // As in cgarena.
    data.turn = static_cast<int>(*number);
  }
  data.name = trimmed(line.substr(0, equals));
  data.value = trimmed(line.substr(equals + 1));
  return data;
}

void FigureRecorder::turn_played(const PublicState& /*state*/, int /*turn*/,
                                 std::span<const Answer> answers) {
  for (std::size_t seat = 0; seat < answers.size(); ++seat) {
    if (answers[seat].notes.log.empty()) continue;
    auto& kept = figures_[seat];
    for (const std::string_view line : split(answers[seat].notes.log, '\n')) {
      const auto data = DataLine::parse(line);
      if (!data || !data->is_about_bot || data->turn || data->name.empty()) continue;
      const std::string name = printable(clipped(data->name, most_name_bytes));
      const auto known = kept.find(name);
      if (known == kept.end() && kept.size() == most_names) continue;
      const double before = data->adds && known != kept.end() ? known->second : 0;
      const double value = before + parse_real(data->value).value_or(NAN);
      if (std::isfinite(value)) kept[name] = value;
    }
  }
}

}  // namespace landgrab
