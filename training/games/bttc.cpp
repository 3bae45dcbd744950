// Games of Back to the Code for training, without BACK. The network plays the first seats, and
// scripted walkers play the rest. It is not told which rivals are walkers. Where it has every seat,
// a walker may play the opening of one, which makes a rival of middling strength.

#include <cmath>

#include "batch.hpp"
#include "bttc_round.hpp"
#include "bttc_walker.hpp"
// clang-format off
#include "bttc/geometry.cpp"
#include "bttc/surround.cpp"
#include "bots/bttc/grandmaster/prospects.cpp"
#include "bots/bttc/grandmaster/inputs.cpp"
// clang-format on

namespace landgrab::bttc {
namespace {

using namespace training;

constexpr int rows_in_a_block = 96;

/// A block's games all have the same field, so that its threads do the same work.
struct Field {
  int players;
  int learners;
};

/// An index into the fields, which games.py names in the same order.
int kind_of(int block) {
  constexpr std::array<int, 16> kinds{0, 6, 2, 3, 4, 2, 3, 2, 4, 6, 2, 3, 1, 2, 5, 4};
  return kinds[block % 16];
}

Field field_of(int block) {
  constexpr std::array<Field, 7> fields{{{2, 2}, {2, 1}, {3, 3}, {3, 1}, {4, 4}, {4, 2}, {4, 1}}};
  return fields[kind_of(block)];
}

struct Game {
  Board board;
  PerSeat<Prospects> prospects;
  PerSeat<Walker> walkers;
  /// Whether the seat's walker plays it now.
  PerSeat<bool> is_scripted;
  /// The round in which the last seat is eliminated, which is seldom reached.
  int elimination;
  int uses;
};

static_assert(sizeof(Game) * rows_in_a_block <= 1 << 19, "see block_bytes in games.py");

/// Mostly the contest's symmetric start, and sometimes a random or a shared one.
PerSeat<Cell> draw_pawns(int players, Random& random) {
  const double mode = random.fraction();
  const float angle = 6.2831853F / static_cast<float>(players);
  const float x = static_cast<float>(random.below(width)) - 17;
  const float y = static_cast<float>(random.below(height)) - 9.5F;
  PerSeat<std::array<float, 2>> offsets{};
  float excess = 1;
  for (int seat = 0; seat < players; ++seat) {
    const float turn = mode < 0.02 ? 0 : angle * static_cast<float>(seat);
    offsets[seat] = {x * std::cos(turn) - y * std::sin(turn),
                     x * std::sin(turn) + y * std::cos(turn)};
    excess = std::max(excess, std::abs(offsets[seat][0]) / 17);
    excess = std::max(excess, std::abs(offsets[seat][1]) / 9.5F);
  }
  PerSeat<Cell> pawns{};
  for (int seat = 0; seat < players; ++seat) {
    const float down = offsets[seat][1] / excess;
    const int rows = static_cast<int>(std::abs(down) - 0.499F);
    pawns[seat] = {17 + static_cast<int>(offsets[seat][0] / excess * 1.0001F),
                   down > 0 ? 10 + rows : 9 - rows};
    if (mode > 0.88) pawns[seat] = {random.below(width), random.below(height)};
  }
  return pawns;
}

void start(Game& game, Field field, Random& random) {
  const int players = field.players;
  State state;
  state.seats = players;
  const PerSeat<Cell> pawns = draw_pawns(players, random);
  // So that two learners may be neighbours or opposites.
  const bool swaps = players == 4 && random.chance(0.33);
  for (int seat = 0; seat < players; ++seat) {
    game.walkers[seat].start(random);
    game.is_scripted[seat] =
        field.learners < players ? seat >= field.learners : seat > 0 && random.chance(0.75);
    const int place = swaps && (seat == 1 || seat == 2) ? 3 - seat : seat;
    state.players[seat] = {pawns[place], 0, true, false};
  }
  game.elimination = random.between(1, 10'000);
  game.board = Board(state);
  take_cells(game.board);
}

/// A share of the first place. It is smooth, so that a narrow win is worth less than a clear one.
float first_place(const State& state, int seat) {
  constexpr float temperature = 2;
  float total = 0;
  for (int other = 0; other < state.seats; ++other) {
    const int behind = state.players[other].score - state.players[seat].score;
    total += std::exp(std::min(30.0F, static_cast<float>(behind) / temperature));
  }
  return 1 / total;
}

/// The second value is the lead over the rivals' mean, in hundreds of cells.
float cells_reward(int players, int gain, int all_gains) {
  return static_cast<float>(players * gain - all_gains) / static_cast<float>(100 * players - 100);
}

/// Returns whether the game is over.
bool play_round(const Batch& batch, Game& game, int block, int step, int first_row,
                Random& random) {
  const int learners = field_of(block).learners;
  State& state = game.board.state;
  const PerSeat<Player> before = state.players;
  PerSeat<int> actions{};
  for (int seat = 0; seat < state.seats; ++seat) {
    actions[seat] = !before[seat].alive      ? stay
                    : game.is_scripted[seat] ? game.walkers[seat].act(state, seat, random)
                                             : batch.actions[batch.at(step, first_row + seat)];
  }
  for (int seat = 0; seat < state.seats; ++seat)
    state.players[seat].pawn = after_action(before[seat].pawn, actions[seat]);
  take_cells(game.board);
  if (++state.round == game.elimination) state.players[state.seats - 1].alive = false;
  const bool over = state.round > last_round(state.seats) || state.neutral == Bitboard{};

  int all_gains = 0;
  for (int seat = 0; seat < state.seats; ++seat)
    all_gains += state.players[seat].score - before[seat].score;
  for (int seat = 0; seat < learners; ++seat) {
    const Player& player = state.players[seat];
    // The network takes over after the walker's first large fill.
    if (player.score - before[seat].score > 25 || state.round > 90) game.is_scripted[seat] = false;
    const std::int64_t row = batch.at(step, first_row + seat);
    const float rank = over ? first_place(state, seat) : 0;
    batch.rewards[row] = {rank,
                          cells_reward(state.seats, player.score - before[seat].score, all_gains)};
    batch.next[row] = over || !player.alive ? ended : first_row + seat;
    if (!over || seat > 0) continue;
    float* totals = batch.totals + 4 * kind_of(block);
    fetch_add(totals[0], 1.0F);
    fetch_add(totals[1], rank);
    fetch_add(totals[2], static_cast<float>(player.score));
    fetch_add(totals[3], static_cast<float>(state.round));
  }
  return over;
}

/// Cells teach quickly, since they come in every round. Rank takes over as the training goes on.
PerValue mix_at(float progress) {
  const float rank = std::min(1.0F, 4 * progress);
  return {rank, 1 - 0.7F * rank};
}

/// Plays the actions of `step`, and describes the next step. Step -1 starts the games.
void advance_block(const Batch& batch, int step, int block) {
  const int players = field_of(block).players;
  const int learners = field_of(block).learners;
  const int count = rows_in_a_block / learners;
  const int first_row = block * rows_in_a_block;
  Game* games = static_cast<Game*>(batch.games) + first_row;
  in_parallel(count, [&](int index) {
    Game& game = games[index];
    Random random = random_for(batch, first_row + index, game.uses);
    if (step >= 0 && !play_round(batch, game, block, step, first_row + index * learners, random))
      return;
    start(game, field_of(block), random);
    // The first games are cut short, so that the games do not all stay at the same stage.
    if (step < 0) game.board.state.round = random.between(1, last_round(players));
  });
  in_parallel(count * players, [&](int index) {
    Game& game = games[index / players];
    game.prospects[index % players] = Prospects(game.board, index % players);
  });
  in_parallel(rows_in_a_block, [&](int index) {
    const Game& game = games[index / learners];
    const int seat = index % learners;
    if (!game.board.state.players[seat].alive || game.is_scripted[seat]) return;
    const std::int64_t row = batch.at(step + 1, first_row + index);
    NetworkInput input;
    write_inputs(game.board, game.prospects, seat, input);
    batch.inputs[row] = input;
    batch.legal[row] = legal_actions(game.board.state, seat);
    batch.mix[row] = mix_at(*batch.progress);
  });
}

}  // namespace
}  // namespace landgrab::bttc

LANDGRAB_KERNEL(advance, landgrab::bttc::advance_block)
