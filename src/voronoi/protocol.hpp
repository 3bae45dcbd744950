// Both ends of Voronoi's line protocol. docs/protocols.md describes it.

#pragma once

#include <optional>
#include <string>

#include "core/notes.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

inline constexpr int protocol_version = 1;

class RefereeSide {
 public:
  static constexpr bool greeting_has_answer = true;

  RefereeSide(const Settings& options, int players, int seat);

  std::string greeting() const { return greeting_; }
  void read_greeting_answer(std::string_view line);
  bool wants_history() const { return history_; }

  void write_turn(const View& view, std::string& text) const;
  void read_answer(std::string_view line, const View& view, Moves& moves, Notes& notes,
                   std::string& reply) const;

 private:
  std::string greeting_;
  bool map_ = false;
  bool yesterday_ = false;
  bool history_ = false;
};

class BotSide {
 public:
  BotSide(LineChannel& referee, bool wants_history);

  std::optional<View> read_turn();
  void write_answer(const Moves& moves, const Notes& notes);

 private:
  /// Reads lines up to "go". Returns false if the input ends first.
  bool read_block();
  void read_line(std::string_view line);

  LineChannel& referee_;
  bool wants_history_;
  Rules rules_;
  int seat_ = 0;
  int day_ = 0;
  Duration time_left_{};
  PerSeat<Score> totals_{};
  Armies armies_;
  std::optional<State> state_;
  Day yesterday_;
  std::vector<Day> past_;
  std::vector<Day> history_;
};

}  // namespace landgrab::voronoi
