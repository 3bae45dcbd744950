// Voronoi's frames, which viewer/src/voronoi draws.

#include "voronoi/frame.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/json.hpp"
#include "voronoi/supply.hpp"

namespace landgrab::voronoi {
namespace {

Territory territory_of(const Armies& armies, const Rules& rules) {
  Territory territory;
  territory.survey(armies, rules);
  return territory;
}

std::vector<std::uint8_t> owners_of(const Territory& territory, int size) {
  const std::string columns = territory.to_bytes(size);
  std::vector<std::uint8_t> rows(columns.size());
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) rows[y * size + x] = columns[x * size + y];
  }
  return rows;
}

Frame::Piece home_of(const Rules& rules, int seat) {
  return {seat, 0, rules.home(seat).x + 0.5, rules.home(seat).y + 0.5};
}

/// The armies before the move: those of the day before, and any new unit at its home.
Armies after_spawn(const Rules& rules, Armies armies, const Day& day) {
  for (int seat = 0; seat < seats; ++seat) {
    if (day.moved[seat].size() == armies[seat].size()) continue;
    const Frame::Piece home = home_of(rules, seat);
    armies[seat].push_back({day.moved[seat].back().id, home.x, home.y});
  }
  return armies;
}

void add_pieces(const Day& day, const Armies& survivors, Frame& frame) {
  for (int seat = 0; seat < seats; ++seat) {
    for (const Unit& unit : day.moved[seat]) {
      const bool lives = std::ranges::binary_search(survivors[seat], unit.id, {}, &Unit::id);
      frame.pieces.push_back({seat, unit.id, unit.x, unit.y, !lives});
    }
  }
}

/// For each cell, the size of the pocket that it is in: the 8-connected region of one seat's cells
/// that has no path home. It is 0 for a cell that is supplied or disputed.
std::vector<int> pocket_sizes(const std::vector<std::uint8_t>& owners,
                              const std::vector<std::uint8_t>& supply, int size) {
  std::vector<int> sizes(owners.size());
  for (int start = 0; start < size * size; ++start) {
    if (supply[start] != no_supply || sizes[start] > 0) continue;
    std::vector<int> pocket{start};
    sizes[start] = 1;
    for (std::size_t next = 0; next < pocket.size(); ++next) {
      const Cell cell{pocket[next] % size, pocket[next] / size};
      for (int y = std::max(0, cell.y - 1); y <= std::min(size - 1, cell.y + 1); ++y) {
        for (int x = std::max(0, cell.x - 1); x <= std::min(size - 1, cell.x + 1); ++x) {
          const int index = y * size + x;
          if (owners[index] != owners[start] || sizes[index] > 0) continue;
          sizes[index] = 1;
          pocket.push_back(index);
        }
      }
    }
    for (const int index : pocket) sizes[index] = static_cast<int>(pocket.size());
  }
  return sizes;
}

/// Each loss as [seat, id, cause, cells of the pocket that the unit was in].
Json losses_with_pockets(const Day& day, const std::vector<std::uint8_t>& owners,
                         const std::vector<std::uint8_t>& supply, int size) {
  Json losses = Json::array();
  if (day.losses.empty()) return losses;
  const std::vector<int> pockets = pocket_sizes(owners, supply, size);
  for (const Loss& loss : day.losses) {
    const Army& army = day.moved[loss.seat];
    const auto unit = std::ranges::lower_bound(army, loss.id, {}, &Unit::id);
    const int pocket = unit == army.end()
                           ? 0
                           : pockets[static_cast<int>(unit->y) * size + static_cast<int>(unit->x)];
    losses.push_back(
        {loss.seat, loss.id, cause_names[static_cast<std::size_t>(loss.cause)], pocket});
  }
  return losses;
}

}  // namespace

Frame board_frame(const State& state) {
  const int size = state.rules().size;
  const Territory& territory = state.territory();
  Frame frame = Frame::of_owners(size, size, [&](Cell cell) { return territory.owner(cell); });
  frame.cells = territory.cells;
  for (int seat = 0; seat < seats; ++seat) {
    for (const Unit& unit : state.armies()[seat])
      frame.pieces.push_back({seat, unit.id, unit.x, unit.y});
  }
  return frame;
}

Frame frame_of(const Rules& rules, const Armies& before, const Day& day) {
  const int size = rules.size;
  const Armies survivors = day.survivors();
  const Territory spawned = territory_of(after_spawn(rules, before, day), rules);
  const Territory moved = territory_of(day.moved, rules);
  const Territory ended = territory_of(survivors, rules);

  Frame frame{day.number, size, size};
  frame.cells = ended.cells;
  frame.layers = {{"owners", owners_of(ended, size)},
                  {"spawned", owners_of(spawned, size)},
                  {"moved", owners_of(moved, size)},
                  {"supply", supply_map(moved, rules)}};
  add_pieces(day, survivors, frame);

  for (int seat = 0; seat < seats; ++seat) {
    frame.homes.push_back(home_of(rules, seat));
    frame.homes.back().lost = !frame.pieces.empty() && moved.owner(rules.home(seat)) != seat;
    const auto lost = static_cast<int>(day.moved[seat].size() - survivors[seat].size());
    if (lost == 0) continue;
    // A home that stays in enemy hands kills each new unit. Only its capture is marked.
    const bool captured = frame.homes.back().lost && !before[seat].empty();
    frame.marks.push_back({captured ? "home" : "loss", seat, lost});
  }
  Json losses = losses_with_pockets(day, frame.layers[2].cells, frame.layers[3].cells, size);
  frame.facts = to_line({{"cells", Json::array({spawned.cells, moved.cells, ended.cells})},
                         {"losses", std::move(losses)}});
  return frame;
}

}  // namespace landgrab::voronoi
