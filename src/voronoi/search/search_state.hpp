#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "voronoi/search/tile_map.hpp"
#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// A position for tree searches. Each change is made in place, and `undo` takes it back.
///
/// Control and supply depend only on the cells that units are in, so here every unit stands at the
/// centre of its cell. The caller chooses the cells that a unit may go to: no speed limit applies.
/// Even reading may compute, so two threads cannot share one.
class SearchState {
 public:
  /// A cell for each unit of an army, in order. Units past the end of the list stay.
  using Destinations = std::vector<Cell>;

  /// From a state that waits for orders, such as the one in a bot's view.
  explicit SearchState(const State& state);

  /// From units on `day`, after any spawn. They must be on the board.
  SearchState(const Rules& rules, int day, const Armies& armies, const PerSeat<Score>& totals = {});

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
  int day() const { return board().day; }
  bool is_over() const { return day() > rules_.days; }
  const PerSeat<Score>& totals() const { return board().totals; }

  // Ask again after each change, which may leave an earlier reference behind.
  const Armies& armies() const { return board().armies; }
  const Territory& territory() const { return surveyed().territory; }

  /// Whether the seat controls the cell and has a path home from it. A unit on any other cell would
  /// be lost if the day ended now.
  bool is_supplied(int seat, Cell cell) const { return surveyed().is_supplied(seat, cell); }

  /// A key for transposition tables. It depends on the day and on how many units each seat has on
  /// each cell, and not on ids, scores or the order of the moves.
  std::uint64_t hash() const;

 private:
  /// What `undo` needs. A change with no seat began a new Board.
  struct Change {
    int seat = nobody;
    int unit = 0;
    Cell from;
    std::size_t first_tile = 0;
    /// The seats whose supply was computed again, and those that had cut-off cells before.
    PerSeat<bool> flooded{};
    PerSeat<bool> any_cut_off{};
  };

  /// The maps and the hash are computed when first needed. A search that plays day after day never
  /// looks at those that follow a loss or a spawn.
  struct Board {
    void survey(const Rules& rules);
    bool is_supplied(int seat, Cell cell) const {
      return territory.controlled[seat].has(cell) &&
             !(any_cut_off[seat] && cut_off[seat].has(cell));
    }

    Territory territory;
    /// Valid only for a seat with `any_cut_off`.
    PerSeat<Bitboard> cut_off{};
    PerSeat<bool> any_cut_off{};
    bool is_surveyed = false;
    std::optional<std::uint64_t> hash;
    int day = 0;
    Armies armies;
    PerSeat<Score> totals{};
  };

  Board& board() const { return boards_[current_]; }
  Board& surveyed() const {
    if (!board().is_surveyed) board().survey(rules_);
    return board();
  }

  void begin_board();
  void index_tiles();
  void undo_move(const Change& change);
  void put(int seat, int unit, Cell cell);
  bool meets_enemy(int seat, Cell from, Cell to) const;
  void copy_tile(int seat, Cell origin, std::uint64_t before, std::uint64_t after);
  void update_supply(int seat, Cell low, Cell high, Change& change);

  Rules rules_;
  /// A day writes the next board and leaves the last one alone, so neither it nor its undo copies a
  /// map. Those past `current_` keep their storage for reuse.
  mutable std::vector<Board> boards_;
  std::size_t current_ = 0;

  /// Built at the first `move` after the whole board has changed.
  TileMap tiles_;
  bool has_tiles_ = false;

  std::vector<Change> changes_;
  std::vector<TileMap::Tile> replaced_tiles_;
  std::vector<Bitboard> replaced_cut_offs_;
};

}  // namespace landgrab::voronoi
