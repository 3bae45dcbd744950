#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "core/error.hpp"
#include "core/text.hpp"
#include "voronoi/protocol.hpp"

namespace landgrab::voronoi {
namespace {

void read_army(std::string_view line, int size, Armies& armies) {
  Army& army = armies[take_int(line, "a seat", 0, seats - 1)];
  army.resize(take_int(line, "a count of units", 0, max_units));
  for (Unit& unit : army) {
    unit = {take_int(line, "an id", 1, max_units), take_real(line, "x"), take_real(line, "y")};
    check_on_board(unit, size);
  }
}

void read_losses(std::string_view line, std::vector<Loss>& losses) {
  losses.resize(take_int(line, "a count of losses", 0, seats * max_units));
  for (Loss& loss : losses) {
    loss = {take_int(line, "a seat", 0, seats - 1), take_int(line, "an id", 1, max_units),
            cause_named(take_word(line))};
  }
}

}  // namespace

BotSide::BotSide(LineChannel& referee, bool wants_history)
    : referee_(referee), wants_history_(wants_history) {
  std::string_view line = referee_.read_line().value_or("");
  if (take_word(line) != "voronoi") throw InputError("expected the greeting 'voronoi 1 ...'");
  take_int(line, "the protocol's version", protocol_version, protocol_version);
  seat_ = take_int(line, "the seat", 0, seats - 1);
  Settings options(Voronoi::info().options);
  for (const char* name : {"days", "spawn", "size", "rules"}) options.set(name, take_word(line));
  rules_ = rules_from(options);
  referee_.write_line(wants_history ? "ready yesterday history" : "ready yesterday");
}

std::optional<View> BotSide::read_turn() {
  if (!read_block()) return std::nullopt;
  if (!past_.empty()) yesterday_ = past_.back();
  while (wants_history_ && std::ssize(history_) < day_ - 1) {
    referee_.write_line(fmt::format("history {}", history_.size() + 1));
    if (!read_block() || past_.empty()) return std::nullopt;
    history_.insert(history_.end(), past_.begin(), past_.end());
  }
  skip_used_ids(rules_, day_, armies_);
  return View{seat_, state_.emplace(rules_, day_, armies_, totals_), yesterday_, history_,
              time_left_};
}

bool BotSide::read_block() {
  past_.clear();
  while (const auto line = referee_.read_line()) {
    if (*line == "go") return true;
    read_line(*line);
  }
  return false;
}

void BotSide::read_line(std::string_view line) {
  const std::string_view keyword = take_word(line);
  if (keyword == "day") {
    day_ = take_int(line, "the day", 1, rules_.days);
    time_left_ = from_milliseconds(std::clamp(take_real(line, "the time left"), 0.0, 1e12));
  } else if (keyword == "totals") {
    for (Score& total : totals_) total = take_int(line, "a total", 0, INT_MAX);
  } else if (keyword == "units") {
    read_army(line, rules_.size, armies_);
  } else if (keyword == "past") {
    Day& day = past_.emplace_back();
    day.number = take_int(line, "the day", 1, rules_.days);
    for (int& cells : day.cells_moved) cells = take_int(line, "a count of cells", 0, INT_MAX);
    for (int& cells : day.cells_end) cells = take_int(line, "a count of cells", 0, INT_MAX);
  } else if (keyword == "moved" && !past_.empty()) {
    read_army(line, rules_.size, past_.back().moved);
  } else if (keyword == "lost" && !past_.empty()) {
    read_losses(line, past_.back().losses);
  }
}

void BotSide::write_answer(const Moves& moves, const Notes& notes) {
  std::string line;
  for (std::size_t index = 0; index < std::max(moves.size(), armies_[seat_].size()); ++index) {
    const Move move = index < moves.size() ? moves[index] : Move{};
    line += fmt::format("{}{} {}", index == 0 ? "" : " ", move.distance, move.angle);
  }
  if (!notes.message().empty()) line += " # " + printable(notes.message());
  referee_.write_line(line);
}

}  // namespace landgrab::voronoi
