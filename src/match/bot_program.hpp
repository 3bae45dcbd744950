#pragma once

#include "core/bot.hpp"
#include "match/standard_streams.hpp"

namespace landgrab {

/// Lets a bot play one game on this process's standard streams, by the game's protocol: all that a
/// bot's `main` has to do. Throws InputError if the referee's lines make no sense.
template <HasProtocol G>
void play_on_standard_streams(Bot<G>& bot) {
  StandardStreams streams;
  streams.input().located([&] {
    typename G::BotSide protocol(streams, bot.wants_history());
    typename G::Order order{};
    while (const auto view = protocol.read_turn()) {
      Notes notes;
      notes.wanted = true;
      bot.act(*view, order, notes);
      StandardStreams::write_drawings(notes);
      protocol.write_answer(order, notes);
    }
  });
}

}  // namespace landgrab
