#include "match/result.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <climits>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

constexpr std::array<std::string_view, 4> status_names{"ok", "timeout", "crashed", "invalid"};

Json player_to_json(const PlayerResult& player) {
  Json object{{"bot", player.bot},
              {"score", player.score},
              {"rank", player.rank},
              {"status", name_of(player.status)}};
  if (!player.name.empty()) object["name"] = player.name;
  if (player.status != Status::ok) {
    object["detail"] = player.detail;
    object["failed_turn"] = player.failed_turn;
  }
  if (player.status != Status::ok || !player.last_stderr.empty()) {
    object["stderr"] = player.last_stderr;
  }
  if (player.starved) object["starved"] = true;
  if (player.errors > 0) {
    object["errors"] = player.errors;
    object["first_error"] = player.first_error;
  }
  if (player.first_error_turn > 0) object["first_error_turn"] = player.first_error_turn;
  if (!player.warnings.empty()) object["warnings"] = player.warnings;
  if (player.searches_cut_short > 0) object["searches_cut_short"] = player.searches_cut_short;
  Json& think = object["think_ms"] = {{"mean", player.think_mean_ms}, {"max", player.think_max_ms}};
  if (player.cpu_max_ms > 0 || player.wait_max_ms > 0) {
    think["cpu_mean"] = player.cpu_mean_ms;
    think["cpu_max"] = player.cpu_max_ms;
    think["wait_mean"] = player.wait_mean_ms;
    think["wait_max"] = player.wait_max_ms;
  }
  return object;
}

PlayerResult player_from_json(const Json& object) {
  const auto text = [&](std::string_view key) { return as_text(member(object, key), key); };
  const auto count = [&](std::string_view key) {
    return as_int(member(object, key), key, 0, INT_MAX);
  };
  PlayerResult player;
  player.bot = text("bot");
  player.score = as_int64(member(object, "score"), "score");
  player.rank = count("rank");
  player.status = status_named(text("status"));
  if (player.status != Status::ok) {
    player.detail = text("detail");
    player.failed_turn = count("failed_turn");
  }
  if (object.contains("stderr")) player.last_stderr = text("stderr");
  if (object.contains("name")) player.name = text("name");
  player.starved = object.contains("starved");
  if (object.contains("errors")) {
    player.errors = count("errors");
    player.first_error = text("first_error");
  }
  if (object.contains("first_error_turn")) player.first_error_turn = count("first_error_turn");
  if (object.contains("warnings")) {
    for (const Json& line : as_list(object["warnings"], "warnings")) {
      player.warn(as_text(line, "a warning"));
    }
  }
  if (object.contains("searches_cut_short")) {
    player.searches_cut_short = count("searches_cut_short");
  }
  const Json& think = member(object, "think_ms");
  const auto time = [&](std::string_view key) { return as_real(member(think, key), key); };
  player.think_mean_ms = time("mean");
  player.think_max_ms = time("max");
  if (think.contains("cpu_mean")) {
    player.cpu_mean_ms = time("cpu_mean");
    player.cpu_max_ms = time("cpu_max");
    player.wait_mean_ms = time("wait_mean");
    player.wait_max_ms = time("wait_max");
  }
  return player;
}

}  // namespace

std::string_view name_of(Status status) { return status_names[static_cast<std::size_t>(status)]; }

Status status_named(std::string_view name) {
  const auto* found = std::ranges::find(status_names, name);
  if (found == status_names.end()) throw InputError("unknown status {}", quote(name));
  return static_cast<Status>(found - status_names.begin());
}

void PlayerResult::warn(std::string_view warning) {
  warning = clipped(trimmed(warning), 500);
  if (warning.empty() || warnings.size() == max_warnings) return;
  if (std::ranges::find(warnings, warning) == warnings.end()) warnings.emplace_back(warning);
}

bool Result::starved() const { return std::ranges::any_of(players, &PlayerResult::starved); }

void Result::set_scores(const PerSeat<Score>& scores) {
  for (std::size_t seat = 0; seat < players.size(); ++seat) players[seat].score = scores[seat];
  for (PlayerResult& player : players) {
    const auto ahead = [&](const PlayerResult& other) { return other.score > player.score; };
    player.rank = 1 + static_cast<int>(std::ranges::count_if(players, ahead));
  }
}

Json Result::to_json() const {
  Json object{{"game", game},
              {"seed", seed},
              {"turns", turns},
              {"end", ending.empty() ? Json() : Json(ending)}};
  for (const PlayerResult& player : players) object["players"].push_back(player_to_json(player));
  return object;
}

Result Result::from_json(const Json& object) {
  Result result;
  result.game = as_text(member(object, "game"), "game");
  result.seed = as_int64(member(object, "seed"), "seed");
  result.turns = as_int(member(object, "turns"), "turns", 0, INT_MAX);
  if (const Json& end = member(object, "end"); !end.is_null()) result.ending = as_text(end, "end");
  for (const Json& player : as_list(member(object, "players"), "players")) {
    result.players.push_back(player_from_json(player));
  }
  return result;
}

}  // namespace landgrab
