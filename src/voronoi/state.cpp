#include "voronoi/state.hpp"

#include <algorithm>
#include <cassert>

#include "core/error.hpp"
#include "core/text.hpp"
#include "voronoi/supply.hpp"

namespace landgrab::voronoi {
namespace {

void check_limits(const Rules& rules) {
  if (rules.size < min_size || rules.size > max_size) {
    throw InputError("size must be from {} to {}, not {}", min_size, max_size, rules.size);
  }
  if (std::min(rules.days, rules.spawn) < 1 || std::max(rules.days, rules.spawn) > max_days) {
    throw InputError("days and spawn must be from 1 to {}", max_days);
  }
  const int last_id = rules.spawned_by(rules.days);
  if (last_id - rules.skipped_ids > max_units) {
    throw InputError(
        "{} days at spawn {} give a player {} units, and the limit is {}: lower days or raise "
        "spawn",
        rules.days, rules.spawn, last_id - rules.skipped_ids, max_units);
  }
  if (last_id > max_units) {
    throw InputError(
        "new units get ids above the position's highest, so they would reach {}, and the limit is "
        "{}: lower the ids",
        last_id, max_units);
  }
}

}  // namespace

Cause cause_named(std::string_view name) {
  const auto* found = std::ranges::find(cause_names, name);
  if (found == cause_names.end()) throw InputError("unknown cause {}", quote(name));
  return static_cast<Cause>(found - cause_names.begin());
}

void skip_used_ids(Rules& rules, int day, const Armies& armies) {
  for (const Army& army : armies) {
    if (!army.empty()) rules.skipped_ids += std::max(0, army.back().id - rules.spawned_by(day));
  }
}

void Day::reserve(const Rules& rules) {
  const auto units = static_cast<std::size_t>(rules.spawned_by(rules.days));
  for (Army& army : moved) army.reserve(units);
  losses.reserve(seats * units);
}

Armies Day::survivors() const {
  Armies armies;
  auto loss = losses.begin();
  for (int seat = 0; seat < seats; ++seat) {
    for (const Unit& unit : moved[seat]) {
      if (loss != losses.end() && loss->seat == seat && loss->id == unit.id) {
        ++loss;
      } else {
        armies[seat].push_back(unit);
      }
    }
  }
  assert(loss == losses.end() && "losses are in order of seat, then id");
  return armies;
}

State::State(const Rules& rules) : rules_(rules) {
  check_limits(rules);
  for (Army& army : armies_) army.reserve(rules.spawned_by(rules.days));
}

State::State(const Rules& rules, int day, const Armies& armies, const PerSeat<Score>& totals)
    : State(rules) {
  for (const Army& army : armies) {
    for (const Unit& unit : army) check_on_board(unit, rules.size);
  }
  assert(day >= 0);
  day_ = day;
  armies_ = armies;
  totals_ = totals;
  territory_.survey(armies_, rules_);
}

void State::begin_day() {
  if (!rules_.spawns_on(++day_)) return;
  for (int seat = 0; seat < seats; ++seat) {
    // A first unit that was placed beforehand is that day's spawn.
    if (!armies_[seat].empty() && armies_[seat].back().id == rules_.spawned_by(day_)) continue;
    const Cell home = rules_.home(seat);
    armies_[seat].push_back({rules_.spawned_by(day_), home.x + 0.5, home.y + 0.5});
  }
  territory_.survey(armies_, rules_);
}

void State::finish_day(const PerSeat<Moves>& moves, Day& record) {
  for (int seat = 0; seat < seats; ++seat) {
    Army& army = armies_[seat];
    const std::size_t ordered = std::min(army.size(), moves[seat].size());
    for (std::size_t index = 0; index < ordered; ++index) {
      apply_move(army[index], moves[seat][index], rules_.size);
    }
  }
  territory_.survey(armies_, rules_);
  record.number = day_;
  record.moved = armies_;
  record.cells_moved = territory_.cells;

  record.losses.clear();
  for (int seat = 0; seat < seats; ++seat) remove_unsupplied(seat, record.losses);
  if (!record.losses.empty()) territory_.survey(armies_, rules_);
  record.cells_end = territory_.cells;

  const auto& scored = rules_.set == RuleSet::statement ? record.cells_moved : record.cells_end;
  for (int seat = 0; seat < seats; ++seat) totals_[seat] += scored[seat];
}

void State::remove_unsupplied(int seat, std::vector<Loss>& losses) {
  if (armies_[seat].empty()) return;
  const Bitboard& controlled = territory_.controlled[seat];
  const Cell home = rules_.home(seat);
  Bitboard cut_off;  // NOLINT(*-member-init): written whole by the next line.
  const bool any_cut_off = find_cut_off(controlled, home, rules_.size, cut_off);
  std::erase_if(armies_[seat], [&](const Unit& unit) {
    const bool on_own_cell = controlled.has(unit.cell());
    if (on_own_cell && !(any_cut_off && cut_off.has(unit.cell()))) return false;
    const Cause nearby = on_own_cell ? Cause::cut_off : Cause::disputed_cell;
    losses.push_back({seat, unit.id, controlled.has(home) ? nearby : Cause::home_lost});
    return true;
  });
}

}  // namespace landgrab::voronoi
