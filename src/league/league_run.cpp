#include "league/league_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <limits>
#include <thread>
#include <vector>

#include "core/error.hpp"
#include "league/matchmaker.hpp"

namespace landgrab {
namespace {

/// How often the league's versions, and its inbox, are looked at.
constexpr std::chrono::milliseconds roster_interval{200};
constexpr std::chrono::milliseconds inbox_interval{500};

struct TooFewVersions : std::exception {};

/// Collects from an inbox on a thread of its own, because an entry check may take minutes.
class InboxWatch {
 public:
  InboxWatch(Inbox& inbox, const Inbox::Notify& notify)
      : thread_([this, &inbox, &notify] {
          for (; !is_stopping_; std::this_thread::sleep_for(inbox_interval)) {
            try {
              inbox.collect();
            } catch (const std::exception& error) {
              notify(fmt::format("the inbox is no longer watched: {}", error.what()));
              return;
            }
          }
        }) {}
  InboxWatch(const InboxWatch&) = delete;
  InboxWatch& operator=(const InboxWatch&) = delete;
  ~InboxWatch() {
    is_stopping_ = true;
    thread_.join();
  }

 private:
  std::atomic<bool> is_stopping_ = false;
  std::thread thread_;
};

/// Joins the Matchmaker to the league's database, and decides which replays are worth keeping.
class GameChooser {
 public:
  GameChooser(const League& league, GameRunner& runner)
      : league_(league),
        runner_(runner),
        matchmaker_(runner.seed(), league.player_counts(), runner.variants()) {
    read_versions();
    runner.reader().for_each_game([this](const GameRow& game) {
      matchmaker_.recall(game);
      note_deficits(game);
    });
  }

  /// Returns whether there are enough active versions for a game.
  bool read_versions() {
    const std::vector<BotVersion> versions = league_.versions();
    if (versions.size() > runner_.reader().entrants().size()) runner_.reload_entrants();
    matchmaker_.set_versions(versions);
    deficits_.resize(versions.size(), {-1, -1, -1, -1, -1});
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
    ChosenGame game{matchmaker_.next(number), PerSeat<double>{}};
    for (int seat = 0; seat < max_seats && game.pairing.entrants[seat] != nobody; ++seat) {
      (*game.keep_if_behind)[seat] = deficits_[game.pairing.entrants[seat]].front();
    }
    return game;
  }

  void learn(const GameRow& game) {
    matchmaker_.learn(game);
    note_deficits(game);
  }

 private:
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
  Matchmaker matchmaker_;
  /// Each version's five largest deficits, in rising order. A game that enters them keeps its
  /// replay.
  std::vector<std::array<double, 5>> deficits_;
  std::chrono::steady_clock::time_point read_at_;
};

}  // namespace

void LeagueRun::play(const League& league, GameRunner& runner) const {
  runner.begin_stage(games.value_or(0), false);
  std::optional<InboxWatch> watch;
  if (inbox != nullptr) {
    // What is there at the start plays from the first game, but one long upload must not delay
    // that.
    const auto patience = std::chrono::steady_clock::now() + 3 * inbox->settle_time();
    while (inbox->collect() && std::chrono::steady_clock::now() < patience) {
      std::this_thread::sleep_for(inbox_interval / 5);
    }
    watch.emplace(*inbox, notify);
  }
  GameChooser chooser(league, runner);
  const std::int64_t before = runner.reader().count();
  const std::int64_t wanted = games.value_or(std::numeric_limits<std::int64_t>::max() / 2);
  for (std::int64_t left = wanted; left > 0; left = wanted - (runner.reader().count() - before)) {
    if (!chooser.read_versions()) {
      if (games && inbox == nullptr) {
        throw InputError("a game needs two active versions: `landgrab league add` adds one");
      }
      notify("waiting for two active versions");
      while (!chooser.read_versions()) std::this_thread::sleep_for(roster_interval);
    }
    chooser.restart();
    try {
      runner.play_chosen(
          left, [&](std::int64_t number) { return chooser.choose(number); },
          [&](const GameRow& game) { chooser.learn(game); });
    } catch (const TooFewVersions&) {
      continue;
    }
  }
}

}  // namespace landgrab
