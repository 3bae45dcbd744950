#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/report/report_source.hpp"
#include "arena/report/report_sums.hpp"

namespace landgrab {

/// Sorts a run's variants into groups: one for each value of each option that was given a list,
/// and one for each cell of the heat map.
class OptionGroups {
 public:
  OptionGroups(const ReportSource& source, bool with_heat_map);

  /// For a ReportSums.
  std::vector<int> groups_of(int variant) const;

  std::vector<OptionRow> rows(const ReportSums& report_sums) const;
  /// Over the first two options that have lists. Empty if there are not two.
  std::optional<HeatMap> heat_map(const ReportSums& report_sums) const;

 private:
  struct Axis {
    std::string option;
    std::vector<OptionValue> values;
    /// By variant, an index into `values`.
    std::vector<int> value_of;
    int first_group = 0;
  };

  void add_axis(std::string option, const std::vector<OptionValue>& by_variant);
  int cell_group(int row, int column) const;

  const ReportSource& source_;
  std::vector<Axis> axes_;
  /// The groups of the axes. Those of the heat map follow.
  int axis_groups_ = 0;
  bool has_heat_map_ = false;
};

}  // namespace landgrab
