#include "arena/report/report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "arena/report/failures.hpp"
#include "arena/report/standings.hpp"

namespace landgrab {
namespace {

class Report {
 public:
  explicit Report(const RunReader& reader) : reader_(reader), standings_(reader) {}

  Json summary() const {
    return {{"games", standings_.games},
            {"game", reader_.game().info().name},
            {"seed", reader_.number_setting("--seed")},
            {"measure", name_of(reader_.game().info().measure)},
            {"seed_is_idle", standings_.seed_is_idle},
            {"seats_are_even", seats_are_even()},
            {"standings", standings()},
            {"failures", failures_json(reader_, {})}};
  }

  Json whole() const {
    Json report = summary();
    report["head_to_head"] = head_to_head();
    report["by_option"] = by_option();
    report["by_seat"] = by_seat();
    report["conduct"] = conduct();
    return report;
  }

  Json heat_map() const {
    std::vector<Parameter> axes = reader_.game().info().options;
    std::stable_partition(axes.begin(), axes.end(),
                          [this](const Parameter& option) { return values_of(option).size() > 1; });
    if (reader_.variants().size() < 2 || axes.size() < 2) return nullptr;
    Json cells = Json::array();
    for (const auto& row : values_of(axes[0])) {
      for (const auto& column : values_of(axes[1])) {
        add_rows({{"row", axes[0].json_of(row)}, {"column", axes[1].json_of(column)}}, cells,
                 [&](const Settings& variant) {
                   return variant.find(axes[0].name) == row && variant.find(axes[1].name) == column;
                 });
      }
    }
    return {{"rows", axes[0].name}, {"columns", axes[1].name}, {"cells", std::move(cells)}};
  }

 private:
  const std::string& label(const Standing& standing) const {
    return reader_.entrants()[standing.entrant].label;
  }

  static void put(Json& row, const char* key, const char* interval_key, const Estimate& estimate) {
    row[key] = estimate.mean;
    row[interval_key] = {estimate.low, estimate.high};
  }

  const Standing& distinct(const Standing& standing) const {
    return standings_.distinct[standing.entrant];
  }

  /// The mean of all games, with the uncertainty of the distinct ones.
  static Estimate mean_of(std::span<const BlockSums> all, std::span<const BlockSums> distinct) {
    const double mean = estimate_mean(all).mean;
    const Estimate doubt = estimate_mean(distinct);
    return {mean, std::min(mean, doubt.low), std::max(mean, doubt.high)};
  }

  Json with_form(Json row, const ResultSums& form, const ResultSums& distinct) const {
    row["seats"] = form.seats();
    put(row, "mean_score", "ci95",
        mean_of(form.scores, distinct.scores).within(0, standings_.largest_total));
    put(row, "share", "share_ci95", mean_of(form.shares, distinct.shares).within(0, 1));
    put(row, "mean_place", "place_ci95",
        mean_of(form.places, distinct.places).within(1, reader_.players()));
    return row;
  }

  bool seats_are_even() const {
    return std::ranges::all_of(standings_.table, [](const Standing& standing) {
      return std::ranges::all_of(standing.by_seat, [&](const ResultSums& form) {
        return form.seats() == standing.by_seat[0].seats();
      });
    });
  }

  Json standings() const {
    Json rows = Json::array();
    for (const Standing& standing : standings_.table) {
      Json row = with_form({{"bot", label(standing)}, {"games", standing.games}}, standing.form,
                           distinct(standing).form);
      row["wins"] = standing.wins;
      row["draws"] = standing.draws;
      put(row, "rating", "rating_ci95", standing.rating);
      row["failures"] = standing.troubles[1] + standing.troubles[2] + standing.troubles[3];
      if (standing.games == 0) {
        for (const char* key : {"mean_score", "share", "mean_place", "rating"}) row[key] = nullptr;
      }
      rows.push_back(std::move(row));
    }
    return rows;
  }

  Json head_to_head() const {
    Json rows = Json::array();
    const double most = standings_.largest_total;
    for (const Standing& standing : standings_.table) {
      for (const Standing& rival : standings_.table) {
        const HeadToHead& record = standing.against[rival.entrant];
        if (record.leads.count() == 0) continue;
        Json row{{"bot", label(standing)},
                 {"against", label(rival)},
                 {"wins", record.wins},
                 {"draws", record.draws},
                 {"losses", record.losses}};
        put(row, "mean_lead", "lead_ci95",
            mean_of({&record.leads, 1}, {&distinct(standing).against[rival.entrant].leads, 1})
                .within(-most, most));
        rows.push_back(std::move(row));
      }
    }
    return rows;
  }

  std::vector<std::optional<double>> values_of(const Parameter& option) const {
    std::vector<std::optional<double>> values;
    for (const Settings& variant : reader_.variants()) {
      const auto value = variant.find(option.name);
      if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
    return values;
  }

  Json by_option() const {
    Json rows = Json::array();
    for (const Parameter& option : reader_.game().info().options) {
      const auto values = values_of(option);
      if (values.size() < 2) continue;
      for (const auto& value : values) {
        add_rows({{"option", option.name}, {"value", option.json_of(value)}}, rows,
                 [&](const Settings& variant) { return variant.find(option.name) == value; });
      }
    }
    return rows;
  }

  /// A row for each bot, with `keys` and its form in the variants that are chosen.
  void add_rows(const Json& keys, Json& rows,
                const std::function<bool(const Settings&)>& is_chosen) const {
    std::vector<bool> chosen;
    for (const Settings& variant : reader_.variants()) chosen.push_back(is_chosen(variant));
    for (const Standing& standing : standings_.table) {
      const ResultSums form = standing.form.only(chosen);
      if (form.seats() == 0) continue;
      Json row{{"bot", label(standing)}};
      row.update(keys);
      rows.push_back(with_form(std::move(row), form, distinct(standing).form.only(chosen)));
    }
  }

  Json by_seat() const {
    Json rows = Json::array();
    for (int seat = 0; seat < reader_.players(); ++seat) {
      for (const Standing& standing : standings_.table) {
        const ResultSums& form = standing.by_seat[seat];
        if (form.seats() == 0) continue;
        rows.push_back(with_form({{"bot", label(standing)}, {"seat", seat}}, form,
                                 distinct(standing).by_seat[seat]));
      }
    }
    return rows;
  }

  Json conduct() const {
    Json rows = Json::array();
    for (const Standing& standing : standings_.table) {
      Json row{{"bot", label(standing)}};
      for (const Status status : {Status::timeout, Status::crashed, Status::invalid}) {
        row[std::string(name_of(status))] = standing.troubles.at(static_cast<std::size_t>(status));
      }
      row["with_errors"] = standing.troubles[0];
      const double seats = std::max(1.0, static_cast<double>(standing.form.seats()));
      row["think_mean_ms"] = standing.sum_of_mean_ms / seats;
      row["think_max_ms"] = standing.max_ms;
      rows.push_back(std::move(row));
    }
    return rows;
  }

  const RunReader& reader_;
  Standings standings_;
};

void for_each_seat_row(const RunReader& reader, const std::function<void(const Json&)>& visit) {
  std::map<std::pair<std::int64_t, int>, Status> statuses;
  std::int64_t statuses_end = 0;
  reader.for_each_game([&](const GameRow& game) {
    if (game.number >= statuses_end) {  // One query serves many games.
      statuses.clear();
      statuses_end = game.number + 1000;
      reader.for_each_failure({game.number, statuses_end},
                              [&](const GameRow& troubled, int seat, const PlayerResult& player) {
                                statuses[{troubled.number, seat}] = player.status;
                              });
    }
    Json row{{"number", game.number}, {"round", game.block}, {"seed", game.seed}};
    row.update(reader.variants()[game.variant].to_json());
    row["turns"] = game.turns;
    for (int seat = 0; seat < game.players; ++seat) {
      const auto trouble = statuses.find({game.number, seat});
      row["seat"] = seat;
      row["bot"] = reader.entrants()[game.entrants[seat]].label;
      row["score"] = game.scores[seat];
      row["place"] = game.place(seat);
      row["status"] = name_of(trouble == statuses.end() ? Status::ok : trouble->second);
      row["think_mean_ms"] = game.mean_ms[seat];
      row["think_max_ms"] = game.max_ms[seat];
      visit(row);
    }
  });
}

}  // namespace

Json summary_json(const RunReader& reader) { return Report(reader).summary(); }

Json report_json(const RunReader& reader) { return Report(reader).whole(); }

Json report_with_heat_map(const RunReader& reader) {
  const Report report(reader);
  Json whole = report.whole();
  whole["heat_map"] = report.heat_map();
  return whole;
}

void for_each_row(const RunReader& reader, std::string_view table,
                  const std::function<void(const Json&)>& visit) {
  if (table == "games") {
    for_each_seat_row(reader, visit);
  } else if (table == "failures") {
    reader.for_each_failure({}, [&](const GameRow& game, int seat, const PlayerResult& player) {
      visit(failure_json(reader, game, seat, player));
    });
  } else {
    const Json report = report_json(reader);
    for (const Json& row : member(report, table)) visit(row);
  }
}

}  // namespace landgrab
