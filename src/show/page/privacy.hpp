// What a published page may say about a bot.
//
// Scores, orders, think times and the kind of a failure are public. Everything that a bot wrote
// is private to its owner: standard error, drawings, messages, errors and the detail of a failure.
// So is its BOT string, which may hold paths and tuned parameters.

#pragma once

#include <bitset>
#include <string>

#include "core/seats.hpp"
#include "match/answer.hpp"
#include "match/result.hpp"

namespace landgrab {

using SeatSet = std::bitset<max_seats>;

inline constexpr SeatSet every_seat{(1U << max_seats) - 1};

// These copy the public members one by one, so a member that is added later stays private.

Answer public_part(const Answer& answer);
/// `name` replaces the BOT string.
PlayerResult public_part(const PlayerResult& player, std::string name);

}  // namespace landgrab
