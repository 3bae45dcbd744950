#include "league/league_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <map>
#include <thread>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "league/entry.hpp"
#include "league/matchmaker.hpp"
#include "league/runtime.hpp"

namespace landgrab {
namespace {

/// How often the league's versions are looked at.
constexpr std::chrono::milliseconds roster_interval{200};

struct TooFewVersions : std::exception {};
struct Paused : std::exception {};

/// Joins the Matchmaker to the league's database, and decides which replays are worth keeping.
class GameChooser {
 public:
  GameChooser(const League& league, GameRunner& runner)
      : league_(league),
        runner_(runner),
        matchmaker_(runner.seed(), league.settings().player_counts, runner.variants()) {
    read_versions();
    runner.reader().for_each_game([this](const GameRow& game) {
      if (is_void(game, versions_)) return;
      matchmaker_.recall(game);
      note_deficits(game);
    });
  }

  /// Returns whether there are enough active versions for a game.
  bool read_versions() {
    if (LeaguePause::is_wanted(league_)) throw Paused();
    versions_ = league_.versions();
    if (versions_.size() > runner_.reader().entrants().size()) runner_.reload_entrants();
    matchmaker_.set_versions(versions_);
    deficits_.resize(versions_.size(), {-1, -1, -1, -1, -1});
    read_at_ = std::chrono::steady_clock::now();
    return matchmaker_.active_count() >= 2;
  }

  void restart() {
    league_.choose_anchors();
    read_versions();
    matchmaker_.restart();
  }

  ChosenGame choose(std::int64_t number) {
    if (std::chrono::steady_clock::now() - read_at_ > roster_interval) read_versions();
    if (matchmaker_.active_count() < 2) throw TooFewVersions();
    starts_[number] = std::chrono::steady_clock::now();
    ChosenGame game{matchmaker_.next(number), PerSeat<double>{}};
    for (int seat = 0; seat < max_seats && game.pairing.entrants[seat] != nobody; ++seat) {
      (*game.keep_if_behind)[seat] = deficits_[game.pairing.entrants[seat]].front();
    }
    return game;
  }

  void learn(const GameRow& game) {
    matchmaker_.learn(game);
    note_deficits(game);
    note_duration(game);
  }

 private:
  /// A grading says from this how long it will take.
  void note_duration(const GameRow& game) {
    const auto now = std::chrono::steady_clock::now();
    seconds_ += std::chrono::duration<double>(now - starts_.extract(game.number).mapped()).count();
    ++games_timed_;
    if (now - noted_at_ < std::chrono::seconds(1)) return;
    noted_at_ = now;
    runner_.remember("seconds a game", fmt::format("{:.3g}", seconds_ / games_timed_));
  }

  void note_deficits(const GameRow& game) {
    for (int seat = 0; seat < game.players; ++seat) {
      auto& largest = deficits_[game.entrants[seat]];
      const double deficit = game.deficit(seat);
      if (deficit <= largest.front()) continue;
      largest.front() = deficit;
      std::ranges::sort(largest);
    }
  }

  const League& league_;
  GameRunner& runner_;
  std::vector<BotVersion> versions_;
  Matchmaker matchmaker_;
  /// Each version's five largest deficits, in rising order. A game that enters them keeps its
  /// replay.
  std::vector<std::array<double, 5>> deficits_;
  std::chrono::steady_clock::time_point read_at_;
  /// Of the games under way, by number.
  std::map<std::int64_t, std::chrono::steady_clock::time_point> starts_;
  double seconds_ = 0;
  double games_timed_ = 0;
  std::chrono::steady_clock::time_point noted_at_;
};

/// Plays until `left` is 0, or the league is paused.
void play_games(const League& league, GameRunner& runner, const LeagueRun& run,
                std::int64_t& left) {
  runner.begin_stage(run.games ? left : 0, false);
  GameChooser chooser(league, runner);
  while (left > 0) {
    if (!chooser.read_versions()) {
      if (!run.waits) {
        throw InputError("a game needs two active versions: `landgrab league add` adds one");
      }
      run.notify("waiting for two active versions");
      while (!chooser.read_versions()) std::this_thread::sleep_for(roster_interval);
    }
    chooser.restart();
    const std::int64_t goal = runner.reader().count() + left;
    try {
      runner.play_chosen(
          left, [&](std::int64_t number) { return chooser.choose(number); },
          [&](const GameRow& game) { chooser.learn(game); });
    } catch (const TooFewVersions&) {
      // The loop waits for more.
    } catch (...) {
      left = goal - runner.reader().count();
      throw;
    }
    left = goal - runner.reader().count();
  }
}

/// A league of format 1, or one made where there was no Python, has recorded no interpreter.
void record_interpreter(const League& league) {
  if (!league.settings().launch.python.empty() || league.read().has_writer()) return;
  if (usual_interpreter(league.game().info()).empty()) return;
  league.change_settings(league.settings(), "a league keeps to one interpreter");
}

}  // namespace

void LeagueRun::play(const League& league, const WithRunner& with_runner) const {
  std::int64_t left = games.value_or(std::numeric_limits<std::int64_t>::max() / 2);
  for (bool is_first = true; is_first || left > 0;) {
    const LeagueLock permission = LeaguePause::permission_to_play(league);
    record_interpreter(league.reopened());
    const League now = league.reopened();
    renew_built_in_bots(now, notify);
    std::vector<BotVersion> active = now.versions();
    std::erase_if(active,
                  [&](const BotVersion& version) { return !version.is_active() || left == 0; });
    RunOptions options = now.options();
    watch_runtime(options, check_runtime(now, active, notify));
    try {
      with_runner(options, League::spec(), [&](GameRunner& runner) {
        if (std::exchange(is_first, false)) on_start();
        play_games(now, runner, *this, left);
      });
    } catch (const Paused&) {
      // It goes on when the change is made.
    } catch (const RuntimeChanged&) {
      // It goes on if the versions still pass their checks.
    }
  }
}

}  // namespace landgrab
