#pragma once

#include <cstdint>
#include <vector>

#include "voronoi/search/tile_map.hpp"
#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// A position for tree searches. Each change is made in place, and `undo` takes it back.
///
/// Control and supply depend only on the cells that units are in, so here every unit stands at the
/// centre of its cell. The caller chooses the cells that a unit may go to: no speed limit applies.
class SearchState {
 public:
  /// A cell for each unit of an army, in order. Units past the end of the list stay.
  using Destinations = std::vector<Cell>;

  /// From a state that waits for orders, such as the one in a bot's view.
  explicit SearchState(const State& state);

  /// Puts the unit at index `unit` of an army on a cell of the board. Territory and supply are
  /// updated around that unit only. Nobody dies, and the day does not end.
  void move(int seat, int unit, Cell to);

  /// Plays the rest of the day as `State` does: moves the units, removes those without supply and
  /// scores. Then it begins the next day, if there is one. The game must not be over.
  void play_day(const PerSeat<Destinations>& destinations = {});

  /// Takes back the latest `move` or `play_day` that has not been undone. There must be one.
  void undo();

  /// How many changes can be undone.
  int depth() const { return static_cast<int>(changes_.size()); }

  const Rules& rules() const { return rules_; }
  /// The day that `play_day` plays. It is one past the last day once the game is over.
  int day() const { return day_; }
  bool is_over() const { return day_ > rules_.days; }
  const Armies& armies() const { return armies_; }
  const Territory& territory() const { return territory_; }
  const PerSeat<Score>& totals() const { return totals_; }

  /// Whether the seat controls the cell and has a path home from it. A unit on any other cell would
  /// be lost if the day ended now.
  bool is_supplied(int seat, Cell cell) const {
    return territory_.controlled[seat].has(cell) &&
           !(any_cut_off_[seat] && cut_off_[seat].has(cell));
  }

  /// A key for transposition tables. It depends on the day and on how many units each seat has on
  /// each cell, and not on ids, scores or the order of the moves.
  std::uint64_t hash() const { return hash_; }

 private:
  /// What `undo` needs. A change with no seat replaced the whole board, and has a Snapshot.
  struct Change {
    int seat = nobody;
    int unit = 0;
    Cell from;
    std::size_t first_tile = 0;
    /// The seats whose supply was computed again, and those that had cut-off cells before.
    PerSeat<bool> flooded{};
    PerSeat<bool> any_cut_off{};
  };

  struct Snapshot {
    Territory territory;
    int day = 0;
    Armies armies;
    std::uint64_t hash = 0;
    PerSeat<Score> totals{};
  };

  void take_snapshot();
  void undo_move(const Change& change);
  void put(int seat, int unit, Cell cell);
  bool meets_enemy(int seat, Cell from, Cell to) const;
  void copy_tile(int seat, Cell origin, std::uint64_t before, std::uint64_t after);
  void update_supply(int seat, Cell low, Cell high, Change& change);
  bool remove_unsupplied();
  void refresh_supply();
  void refresh_hash();

  Territory territory_;
  /// Valid only for a seat with `any_cut_off_`.
  PerSeat<Bitboard> cut_off_{};
  PerSeat<bool> any_cut_off_{};
  Rules rules_;
  int day_ = 0;
  Armies armies_;
  PerSeat<Score> totals_{};
  std::uint64_t hash_ = 0;

  /// Built at the first `move` after the whole board has changed.
  TileMap tiles_;
  bool has_tiles_ = false;

  std::vector<Change> changes_;
  std::vector<TileMap::Tile> replaced_tiles_;
  std::vector<Bitboard> replaced_cut_offs_;
  /// Only the first `snapshot_count_` are in use. The others keep their storage for reuse.
  std::vector<Snapshot> snapshots_;
  std::size_t snapshot_count_ = 0;
};

}  // namespace landgrab::voronoi
