#include "arena/report/option_groups.hpp"

#include <algorithm>

namespace landgrab {
namespace {

OptionValue option_value(const Parameter& option, std::optional<double> value) {
  if (!value) return {};
  if (option.kind == Parameter::Kind::choice) return option.text_of(*value);
  if (option.kind == Parameter::Kind::integer) return static_cast<std::int64_t>(*value);
  return *value;
}

/// Calls visit(entrant, performance) for each bot that has games in the group, best first.
template <class Visit>
void for_each_bot_in(const ReportSums& report_sums, int group, Visit visit) {
  for (const int entrant : report_sums.ranking) {
    const auto found = report_sums.groups.find({group, entrant});
    if (found != report_sums.groups.end()) visit(entrant, report_sums.performance(found->second));
  }
}

}  // namespace

OptionGroups::OptionGroups(const ReportSource& source, bool with_heat_map) : source_(source) {
  const std::vector<Settings>& variants = source.reader().variants();
  for (const Parameter& option : source.game().options) {
    std::vector<OptionValue> values;
    values.reserve(variants.size());
    for (const Settings& variant : variants) {
      values.push_back(option_value(option, variant.find(option.name)));
    }
    add_axis(option.name, values);
  }
  // Options that come with positions form no grid.
  has_heat_map_ = with_heat_map && axes_.size() > 1 && source.position_of(0).empty();
  std::vector<OptionValue> positions;
  positions.reserve(variants.size());
  for (int variant = 0; variant < std::ssize(variants); ++variant) {
    positions.emplace_back(source.position_of(variant));
  }
  add_axis("from", positions);
}

void OptionGroups::add_axis(std::string option, const std::vector<OptionValue>& by_variant) {
  Axis axis{std::move(option), {}, {}, axis_groups_};
  for (const OptionValue& value : by_variant) {
    const auto index = std::ranges::find(axis.values, value) - axis.values.begin();
    if (index == std::ssize(axis.values)) axis.values.push_back(value);
    axis.value_of.push_back(static_cast<int>(index));
  }
  if (axis.values.size() < 2) return;
  axis_groups_ += static_cast<int>(axis.values.size());
  axes_.push_back(std::move(axis));
}

int OptionGroups::cell_group(int row, int column) const {
  return axis_groups_ + row * static_cast<int>(axes_[1].values.size()) + column;
}

std::vector<int> OptionGroups::groups_of(int variant) const {
  std::vector<int> groups;
  groups.reserve(axes_.size() + 1);
  for (const Axis& axis : axes_) groups.push_back(axis.first_group + axis.value_of[variant]);
  if (has_heat_map_) {
    groups.push_back(cell_group(axes_[0].value_of[variant], axes_[1].value_of[variant]));
  }
  return groups;
}

std::vector<OptionRow> OptionGroups::rows(const ReportSums& report_sums) const {
  std::vector<OptionRow> rows;
  for (const Axis& axis : axes_) {
    for (int group = axis.first_group; const OptionValue& value : axis.values) {
      for_each_bot_in(report_sums, group++, [&](int entrant, const Performance& performance) {
        rows.push_back({source_.name_of(entrant), axis.option, value, performance});
      });
    }
  }
  return rows;
}

std::optional<HeatMap> OptionGroups::heat_map(const ReportSums& report_sums) const {
  if (!has_heat_map_) return std::nullopt;
  HeatMap map{axes_[0].option, axes_[1].option};
  for (std::size_t axis = 2; axis < axes_.size(); ++axis) map.pooled.push_back(axes_[axis].option);
  for (int row = 0; row < std::ssize(axes_[0].values); ++row) {
    for (int column = 0; column < std::ssize(axes_[1].values); ++column) {
      for_each_bot_in(
          report_sums, cell_group(row, column), [&](int entrant, const Performance& means) {
            map.entries.push_back(
                {source_.name_of(entrant), axes_[0].values[row], axes_[1].values[column], means});
          });
    }
  }
  return map;
}

}  // namespace landgrab
