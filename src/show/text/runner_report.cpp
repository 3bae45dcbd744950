#include "show/text/runner_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "core/text.hpp"
#include "results/figures.hpp"

namespace landgrab {
namespace {

struct DatumKey {
  std::optional<int> player;
  std::optional<int> turn;
  std::string name;

  auto operator<=>(const DatumKey&) const = default;  // NOLINT(*-use-nullptr): a false alarm.
};

using Data = std::map<DatumKey, std::string>;

void read_datum(std::string_view line, int seat, Data& data) {
  const auto given = DataLine::parse(line);
  if (!given) return;
  std::string& kept = data[{given->is_about_bot ? std::optional(seat) : std::nullopt, given->turn,
                            std::string(given->name)}];
  kept =
      given->adds
          ? fmt::format("{}", parse_real(kept).value_or(0) + parse_real(given->value).value_or(0))
          : std::string(given->value);
}

Data gather_data(const PerSeat<std::vector<std::string>>& logs, const Result& result) {
  Data data;
  for (int seat = 0; seat < std::ssize(result.players); ++seat) {
    data[{seat, std::nullopt, "score"}] = std::to_string(result.players[seat].score);
    if (const int errors = result.players[seat].errors; errors > 0) {
      data[{seat, std::nullopt, "exceptions"}] = std::to_string(errors);
    }
    for (const std::string& log : logs[seat]) {
      for (const std::string_view line : split(log, '\n')) read_datum(line, seat, data);
    }
  }
  data[{std::nullopt, std::nullopt, "turns"}] = std::to_string(result.turns);
  return data;
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace

void RunnerReport::turn_played(const PublicState& /*state*/, int /*turn*/,
                               std::span<const Answer> answers) {
  for (std::size_t seat = 0; seat < answers.size(); ++seat) {
    const Answer& answer = answers[seat];
    std::string& log = logs_[seat].emplace_back();
    if (log_bytes_[seat] < max_log_bytes) log = answer.notes.log + answer.notes.error;
    if (answer.status != Status::ok) {
      log += fmt::format("\nlandgrab: {}: {}\n", name_of(answer.status), answer.detail);
    }
    log_bytes_[seat] += log.size();
  }
}

void RunnerReport::finished(const PublicState& /*state*/, const Result& result) {
  result_ = result;
}

std::string RunnerReport::text(Format format) const {
  if (format == Format::psyleague) return to_line(for_psyleague()) + '\n';
  if (format == Format::cgarena) return to_line(for_cgarena()) + '\n';
  std::string lines;
  for (const PlayerResult& player : result_.players) lines += fmt::format("{}\n", player.score);
  return lines + fmt::format("seed={}\n", result_.seed);
}

Json RunnerReport::log() const {
  Json scores;
  Json errors;
  for (std::size_t seat = 0; seat < result_.players.size(); ++seat) {
    const std::string key = std::to_string(seat);
    scores[key] = result_.players[seat].score;
    for (const std::string& log : logs_[seat])
      errors[key].push_back(log.empty() ? Json() : Json(log));
  }
  return {
      {"scores", std::move(scores)}, {"errors", std::move(errors)}, {"result", result_.to_json()}};
}

Json RunnerReport::ranks_and_errors() const {
  Json object;
  for (const PlayerResult& player : result_.players) {
    object["ranks"].push_back(player.rank - 1);
    object["errors"].push_back(player.status == Status::ok ? 0 : 1);
  }
  return object;
}

Json RunnerReport::for_psyleague() const {
  Json test_data{{"seed", result_.seed}};
  Json player_data;
  for (const auto& [key, value] : gather_data(logs_, result_)) {
    if (key.turn) continue;
    const auto number = parse_real(value);
    Json& owner = key.player ? player_data[*key.player] : test_data;
    // psyleague passes every value to int(), and tries float() only where that fails, as it does
    // for the string "0.5". So only whole numbers survive as numbers.
    const bool is_whole = number && std::isfinite(*number) && *number == std::trunc(*number);
    owner[key.name] = is_whole ? Json(*number) : Json(value);
  }
  Json object = ranks_and_errors();
  object["test_data"] = std::move(test_data);
  object["player_data"] = std::move(player_data);
  return object;
}

Json RunnerReport::for_cgarena() const {
  Json object = ranks_and_errors();
  for (const auto& [key, value] : gather_data(logs_, result_)) {
    object["attributes"].push_back({{"name", key.name},
                                    {"player", or_null(key.player)},
                                    {"turn", or_null(key.turn)},
                                    {"value", value}});
  }
  return object;
}

}  // namespace landgrab
