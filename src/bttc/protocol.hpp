// The contest's protocol, to the byte, from both ends. docs/protocols.md describes it.

#pragma once

#include <optional>
#include <string>

#include "bttc/game.hpp"
#include "core/notes.hpp"

namespace landgrab::bttc {

class RefereeSide {
 public:
  static constexpr bool greeting_has_answer = false;

  RefereeSide(const Settings& /*options*/, int players, int /*seat*/) : players_(players) {}

  std::string greeting() const { return std::to_string(players_ - 1) + '\n'; }
  static bool wants_history() { return false; }

  static void write_turn(const View& view, std::string& text);
  static void read_answer(std::string_view line, const View& view, Order& order, Notes& notes,
                          std::string& reply);

 private:
  int players_;
};

class BotSide {
 public:
  BotSide(LineChannel& referee, bool wants_history);

  std::optional<View> read_turn();
  void write_answer(const Order& order, const Notes& notes);

 private:
  std::string_view next_line();

  LineChannel& referee_;
  int players_ = 0;
};

}  // namespace landgrab::bttc
