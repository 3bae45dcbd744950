// Games of Back to the Code for training, without BACK. Each seat has a style that is drawn for the
// game. The network plays all but the walkers, which it learns to imitate.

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

/// A block's games all have the same number of players, so that its threads do the same work.
constexpr int rows_in_a_block = 96;

struct Game {
  Board board;
  PerSeat<Prospects> prospects;
  /// Everyone knows these. Each style is drawn from its belief, so the beliefs are calibrated.
  PerSeat<Belief> beliefs;
  PerSeat<Style> styles;
  PerSeat<Walker> walkers;
  /// The round in which the last seat is eliminated, which is seldom reached.
  int elimination;
  int uses;
};

static_assert(sizeof(Game) * rows_in_a_block / 2 <= 1 << 19, "see block_bytes in games.py");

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

void start(Game& game, int players, Random& random) {
  State state;
  state.seats = players;
  const PerSeat<Cell> pawns = draw_pawns(players, random);
  // How likely the styles are differs from game to game, so that some fields are all of one kind.
  const double ambition = random.uniform(0.3, players == 2 ? 8 : 4);
  const int among_walkers = random.chance(0.4) ? random.below(players) : nobody;
  for (int seat = 0; seat < players; ++seat) {
    game.walkers[seat].start(random);
    state.players[seat] = {pawns[seat], 0, true, false};
    Belief& belief = game.beliefs[seat];
    float total = 0;
    for (int style = 0; style < style_count; ++style) {
      const double draw = random.fraction();
      belief[style] =
          static_cast<float>(1e-4 + draw * draw * draw * (style == 0 ? 1.5 * ambition : 1));
      if (among_walkers != nobody && style == (seat == among_walkers ? for_rank : like_a_walker))
        belief[style] += static_cast<float>(random.uniform(1, 20) * (style == 0 ? 1 : ambition));
      total += belief[style];
    }
    for (float& chance : belief) chance /= total;
    const double draw = random.fraction();
    game.styles[seat] = draw < belief[0]               ? for_rank
                        : draw < belief[0] + belief[1] ? for_cells
                                                       : like_a_walker;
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

/// The second value counts hundreds of cells.
float cells_reward(Style style, int players, int gain, int all_gains) {
  const auto own = static_cast<float>(gain) / 100;
  const auto theirs =
      static_cast<float>(all_gains - gain) / static_cast<float>(100 * players - 100);
  return style == for_rank ? own - theirs : own;
}

/// Returns whether the game is over.
bool play_round(const Batch& batch, Game& game, int step, int first_row, Random& random) {
  State& state = game.board.state;
  const PerSeat<Player> before = state.players;
  for (int seat = 0; seat < state.seats; ++seat) {
    if (game.styles[seat] == like_a_walker && before[seat].alive)
      batch.actions[batch.at(step, first_row + seat)] = game.walkers[seat].act(state, seat, random);
  }
  for (int seat = 0; seat < state.seats; ++seat) {
    Player& player = state.players[seat];
    if (player.alive)
      player.pawn = after_action(player.pawn, batch.actions[batch.at(step, first_row + seat)]);
  }
  take_cells(game.board);
  if (++state.round == game.elimination) state.players[state.seats - 1].alive = false;
  const bool over = state.round > last_round(state.seats) || state.neutral == Bitboard{};

  int all_gains = 0;
  for (int seat = 0; seat < state.seats; ++seat)
    all_gains += state.players[seat].score - before[seat].score;
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    const Style style = game.styles[seat];
    const std::int64_t row = batch.at(step, first_row + seat);
    const float rank = over ? first_place(state, seat) : 0;
    batch.rewards[row] = {
        rank, cells_reward(style, state.seats, player.score - before[seat].score, all_gains)};
    batch.next[row] = over || !player.alive ? ended : first_row + seat;
    if (!over) continue;
    float* totals = batch.totals + 4 * ((state.seats - min_players) * style_count + style);
    fetch_add(totals[0], 1.0F);
    fetch_add(totals[1], rank);
    fetch_add(totals[2], static_cast<float>(player.score));
    fetch_add(totals[3], static_cast<float>(state.round));
  }
  return over;
}

/// Cells teach quickly, since they come in every round. Rank takes over as the training goes on.
PerValue mix_of(Style style, float progress) {
  if (style != for_rank) return {0, style == for_cells ? 0.5F : 0};
  const float rank = std::min(1.0F, 4 * progress);
  return {rank, 1 - 0.7F * rank};
}

/// Plays the actions of `step`, and describes the next step. Step -1 starts the games.
void advance_block(const Batch& batch, int step, int block) {
  const int players = block % 7 < 2 ? 2 : block % 7 < 4 ? 3 : 4;
  const int first_game = block * rows_in_a_block / 2;
  const int first_row = block * rows_in_a_block;
  Game* games = static_cast<Game*>(batch.games) + first_game;
  in_parallel(rows_in_a_block / players, [&](int index) {
    Game& game = games[index];
    Random random = random_for(batch, first_game + index, game.uses);
    if (step >= 0 && !play_round(batch, game, step, first_row + index * players, random)) return;
    start(game, players, random);
    // The first games are cut short, so that the games do not all stay at the same stage.
    if (step < 0) game.board.state.round = random.between(1, last_round(players));
  });
  in_parallel(rows_in_a_block, [&](int index) {
    Game& game = games[index / players];
    game.prospects[index % players] = Prospects(game.board, index % players);
  });
  in_parallel(rows_in_a_block, [&](int index) {
    const Game& game = games[index / players];
    const int seat = index % players;
    if (!game.board.state.players[seat].alive) return;
    const std::int64_t row = batch.at(step + 1, first_row + index);
    NetworkInput input;
    write_inputs(game.board, game.prospects, game.beliefs, seat, game.styles[seat], input);
    batch.inputs[row] = input;
    batch.legal[row] = legal_actions(game.board.state, seat);
    batch.mix[row] = mix_of(game.styles[seat], *batch.progress);
  });
}

}  // namespace
}  // namespace landgrab::bttc

LANDGRAB_KERNEL(advance, landgrab::bttc::advance_block)
