#pragma once

#include "core/error.hpp"
#include "core/game.hpp"
#include "match/fixture.hpp"
#include "match/player.hpp"

namespace landgrab {

/// The fixture's guest, whose lines are judged as a bot's would be.
template <Game G>
class GuestPlayer final : public Player<G> {
 public:
  explicit GuestPlayer(const Fixture& fixture)
      : guest_(fixture.guest.value()),
        protocol_(fixture.options, static_cast<int>(fixture.bots.size()), guest_.seat) {}

  bool wants_history() const override { return false; }
  bool is_timed() const override { return false; }

  void play(const typename G::View& view, Duration /*limit*/, typename G::Order& order,
            Answer& answer) override {
    const std::string line = guest_.next_line();
    std::string no_reply;
    try {
      protocol_.read_answer(line, view, order, answer.notes, no_reply);
    } catch (const InputError& error) {
      answer.fail(Status::invalid, error.what());
    }
  }

 private:
  Guest guest_;
  typename G::RefereeSide protocol_;
};

}  // namespace landgrab
