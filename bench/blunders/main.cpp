// Checks `landgrab review` on games with one planted blunder each, and prints how often the review
// lists that turn among its top three.
//
//   landgrab_blunders [GAMES_FOR_EACH_KIND [EFFORT [FIRST_SEED [KIND]]]]
//
// A blunder is defined by the rules alone, never by the review's own estimates. A seed in whose
// game the blunder finds no opportunity, or goes unpunished, is skipped.

#include <fmt/format.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <numbers>

#include "bots/voronoi/point.hpp"
#include "bttc/game.hpp"
#include "catalog/catalog.hpp"
#include "core/text.hpp"
#include "core/worker_pool.hpp"
#include "replay/replay_writer.hpp"
#include "review/review.hpp"
#include "voronoi/game.hpp"

namespace landgrab {
namespace {

template <class G>
struct Blunder {
  std::string_view name;
  /// It is planted at the first opportunity after a turn that is drawn from this range.
  int earliest = 0;
  int latest = 0;
  /// Spoils the order and returns true, if there is an opportunity.
  bool (*spoil)(const typename G::View& view, typename G::Order& order) = nullptr;
  /// Whether the game then went as the blunder is meant to make it go. Null means that it must.
  bool (*took_effect)(const std::vector<Frame>& from_the_turn_before) = nullptr;
};

template <class G>
class Blunderer final : public Bot<G> {
 public:
  Blunderer(std::unique_ptr<Bot<G>> bot, const Blunder<G>& blunder, Seed seed, int& planted)
      : bot_(std::move(bot)),
        blunder_(blunder),
        earliest_(Random(seed).between(blunder.earliest, blunder.latest)),
        planted_(planted) {}

  void act(const typename G::View& view, typename G::Order& order, Notes& notes) override {
    bot_->act(view, order, notes);
    if (++turn_ >= earliest_ && planted_ == 0 && blunder_.spoil(view, order)) planted_ = turn_;
  }

 private:
  std::unique_ptr<Bot<G>> bot_;
  const Blunder<G>& blunder_;
  int earliest_;
  int& planted_;
  int turn_ = 0;
};

namespace rounds {

using namespace bttc;

/// The cells that `seat` gains if only it moves.
int gain_of(State state, int seat, Cell target) {
  PerSeat<Cell> targets{};
  std::ranges::transform(state.players, targets.begin(), &bttc::Player::pawn);
  targets[seat] = target;
  const int before = state.players[seat].score;
  state.step(targets);
  return state.players[seat].score - before;
}

/// In a game that is already decided, no order costs a place.
bool is_undecided(const State& state) {
  const auto* rival = std::ranges::max_element(state.players.begin() + 1, state.players.end(), {},
                                               &bttc::Player::score);
  return std::abs(state.players[0].score - rival->score) <= 50 && state.neutral.count() >= 200;
}

bool step_the_other_way(const View& view, Order& order) {
  const Cell pawn = view.me().pawn;
  const Cell next = step_towards(pawn, order.target);
  const Cell opposite{2 * pawn.x - next.x, 2 * pawn.y - next.y};
  order = Order::towards(on_grid(opposite) ? opposite : pawn);
  return true;
}

/// Turns away from closing a loop of 30 cells or more.
bool leave_loop_open(const View& view, Order& order) {
  return is_undecided(view.state) && !order.goes_back &&
         gain_of(view.state, 0, order.target) >= 30 && step_the_other_way(view, order);
}

bool loop_was_lost(const std::vector<Frame>& frames) {
  return std::ranges::none_of(frames, [&](const Frame& frame) {
    return frame.cells[0] >= frames[0].cells[0] + 25 || frame.cells[0] < frames[0].cells[0];
  });
}

/// Turns away from the step that spoils a loop of 30 cells or more, which an opponent can close
/// now.
bool spare_a_loop(const View& view, Order& order) {
  if (order.goes_back || !is_undecided(view.state)) return false;
  State spoilt = view.state;
  const auto& pawns = view.state.players;
  spoilt.step({order.target, pawns[1].pawn, pawns[2].pawn, pawns[3].pawn});
  for (int rival = 1; rival < view.state.seats; ++rival) {
    const auto [x, y] = pawns[rival].pawn;
    for (const Cell next : {Cell{x + 1, y}, Cell{x - 1, y}, Cell{x, y + 1}, Cell{x, y - 1}}) {
      if (on_grid(next) && gain_of(view.state, rival, next) >= gain_of(spoilt, rival, next) + 30) {
        return step_the_other_way(view, order);
      }
    }
  }
  return false;
}

bool rival_filled(const std::vector<Frame>& frames) {
  return frames.size() > 1 && std::ranges::any_of(frames[1].marks, [](const Frame::Mark& mark) {
           return mark.kind == "fill" && mark.seat != 0 && mark.amount >= 25;
         });
}

/// Goes BACK instead of closing a loop of 60 cells or more.
bool waste_back(const View& view, Order& order) {
  if (!is_undecided(view.state) || order.goes_back || !view.me().can_go_back ||
      gain_of(view.state, 0, order.target) < 60) {
    return false;
  }
  order = Order::back(max_rewind);
  return true;
}

bool leave_the_grid(const View& view, Order& order) {
  if (!is_undecided(view.state)) return false;
  order = Order::towards({width, 0});
  return true;
}

const std::array<Blunder<BackToTheCode>, 4> blunders{
    {{"open-loop", 1, 60, leave_loop_open, loop_was_lost},
     {"spared-loop", 1, 1, spare_a_loop, rival_filled},
     {"wasted-back", 1, 60, waste_back},
     {"illegal-order", 20, 120, leave_the_grid}}};

}  // namespace rounds

namespace days {

using namespace voronoi;

int losses_after(const View& view, const Moves& moves) {
  State state = view.state;
  PerSeat<Moves> all;
  all[view.seat] = moves;
  Day day;
  state.finish_day(all, day);
  return static_cast<int>(std::ranges::count(day.losses, view.seat, &Loss::seat));
}

/// Changes one unit's move to one that loses a unit even if the enemies stand still.
bool walk_into_loss(const View& view, Moves& moves) {
  if (losses_after(view, moves) > 0) return false;
  for (Move& move : moves) {
    const Move intended = move;
    for (int way = 0; way < 8; ++way) {
      move = {1, way * std::numbers::pi / 4};
      if (losses_after(view, moves) > 0) return true;
    }
    move = intended;
  }
  return false;
}

bool unit_was_lost(const std::vector<Frame>& frames) {
  return std::ranges::any_of(frames[1].pieces,
                             [](const Frame::Piece& unit) { return unit.seat == 0 && unit.lost; });
}

bool retreat(const View& view, Moves& moves) {
  const Point home = centre_of(view.state.rules().home(view.seat));
  std::ranges::transform(view.army(), moves.begin(),
                         [home](const Unit& unit) { return move_towards(unit, home); });
  return true;
}

/// Gives one move too many, which puts the bot out.
bool miscount(const View& /*view*/, Moves& moves) {
  moves.emplace_back();
  return true;
}

const std::array<Blunder<Voronoi>, 3> blunders{
    {{"lost-unit", 50, 120, walk_into_loss, unit_was_lost},
     {"retreat", 15, 45, retreat},
     {"put-out", 30, 150, miscount}}};

}  // namespace days

struct Check {
  int games = 20;
  double effort = 1;
  Seed first_seed = 1;
  std::string only_kind;
  std::string replay =
      std::filesystem::temp_directory_path() / fmt::format("landgrab-blunder-{}.gz", getpid());

  /// Seat 0 blunders. The games take the line-ups in turn.
  template <class G>
  void run(const Blunder<G>& blunder, std::string_view options,
           const std::vector<std::vector<std::string>>& line_ups) const {
    if (!only_kind.empty() && only_kind != blunder.name) return;
    const KnownGame<G>& game = known_game<G>();
    int reviewed = 0;
    int found = 0;
    for (Seed seed = first_seed; reviewed < games && seed < first_seed + 500 * games; ++seed) {
      const Fixture fixture{game.options().set_list(options), seed,
                            line_ups[seed % line_ups.size()]};
      int planted = 0;
      PerSeat<std::unique_ptr<Bot<G>>> own;
      own[0] = std::make_unique<Blunderer<G>>(game.built_in(fixture.bots[0], seed), blunder, seed,
                                              planted);
      ReplayWriter writer(replay, game.info().name, fixture);
      game.play_with(std::move(own), fixture, std::array<Spectator*, 1>{&writer});
      if (planted == 0 || (blunder.took_effect && !blunder.took_effect(frames_around(planted))))
        continue;
      ++reviewed;
      fmt::print("{} {} seed {} ({}): ", game.info().name, blunder.name, seed, fixture.bots[0]);
      found += is_in_top_three(planted) ? 1 : 0;
    }
    fmt::print("{} {}: in the top three in {} of {}\n\n", game.info().name, blunder.name, found,
               reviewed);
  }

  /// The turn before the blunder, and the next ten.
  std::vector<Frame> frames_around(int planted) const {
    ReplayReader reader(all_games(), replay);
    reader.go_to(planted - 1);
    std::vector<Frame> frames{reader.playback().frame()};
    while (frames.size() <= 10 && reader.next_turn()) frames.push_back(reader.playback().frame());
    return frames;
  }

  bool is_in_top_three(int planted) const {
    const std::clock_t started = std::clock();
    ReplayReader reader(all_games(), replay);
    const Review review = review_game(reader, {.effort = effort, .threads = available_cores()});
    fmt::print("{} turns in {:.1f} s of processor time; planted in turn {}; listed",
               reader.result().turns, static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC,
               planted);
    for (const Mistake& mistake : review.mistakes) {
      fmt::print(" {}{} ({:.3g})", mistake.turn, mistake.turn == planted ? "*" : "",
                 mistake.cost.mean);
    }
    fmt::print("\n");
    std::fflush(stdout);
    const auto listed = std::ranges::find(review.mistakes, planted, &Mistake::turn);
    return listed != review.mistakes.end() && listed - review.mistakes.begin() < 3;
  }
};

}  // namespace
}  // namespace landgrab

int main(int argc, char** argv) try {
  using namespace landgrab;
  Check check;
  if (argc > 1) check.games = std::stoi(argv[1]);
  if (argc > 2) check.effort = std::stod(argv[2]);
  if (argc > 3) check.first_seed = std::stoll(argv[3]);
  if (argc > 4) check.only_kind = argv[4];
  for (const auto& blunder : rounds::blunders) {
    check.run(blunder, "turn-ms=60000",
              {{"rectangle", "elbow:duel=0"},
               {"elbow:duel=0", "rectangle"},
               {"rectangle", "elbow", "nearest"}});
  }
  // Each line-up has a champion, since the other bots play the same game on every seed.
  for (const auto& blunder : days::blunders) {
    check.run(blunder, "days=200,random-opening=3",
              {{"champion:budget=50", "wall", "squads", "fan:reach=0.6"},
               {"wall", "champion:budget=50", "wall", "fan:reach=0.6"},
               {"champion:budget=50", "fan:reach=0.6", "raider", "wall"}});
  }
  std::filesystem::remove(check.replay);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
