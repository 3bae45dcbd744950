#include "arena/run/game_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "arena/store/schema.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// The bots whose files must not change. A league's are copies that it keeps for itself.
std::vector<std::string> watched_bots(const RunOptions& options,
                                      const std::vector<Entrant>& entrants) {
  if (!options.home.empty()) return {};
  std::vector<std::string> bots(entrants.size());
  std::ranges::transform(entrants, bots.begin(), &Entrant::bot);
  return bots;
}

}  // namespace

GameRunner::GameRunner(const RunOptions& options, const RunSpec& spec)
    : GameRunner(options, spec, checked_entrants(options, spec)) {}

GameRunner::GameRunner(const RunOptions& options, const RunSpec& spec,
                       const std::vector<Entrant>& entrants)
    : replays_(options.path.empty() ? Replays::none : options.replays),
      on_notice_(options.on_notice),
      before_storing_(options.before_storing),
      files_(*options.game, watched_bots(options, entrants), options.launch),
      executor_(executor_for(options, watched_bots(options, entrants), files_)),
      store_(options.path, *options.game, run_settings(options, spec), options.variants.all(),
             files_, options.variants.positions()),
      replay_folder_(store_) {
  for (const Entrant& entrant : entrants) store_.enter(entrant);
  for (const std::string& warning : files_.warnings()) notify(warning);
  if (!store_.is_new()) return;
  if (const std::string aside = replay_folder_.set_aside(); !aside.empty()) {
    notify(fmt::format("the replays of an earlier {} were moved to {}", quote(options.path),
                       quote(aside)));
  }
}

GameRunner::~GameRunner() {
  executor_.reset();
  if (!interrupted_) finish();
}

int GameRunner::enter(const std::string& bot) {
  const std::lock_guard lock(mutex_);
  return store_.enter({bot, bot});
}

void GameRunner::reload_entrants() {
  const std::lock_guard lock(mutex_);
  store_.reload_entrants();
}

void GameRunner::remember(const std::string& name, const std::string& value) {
  const std::lock_guard lock(mutex_);
  store_.remember(name, value);
}

void GameRunner::play(GameRange numbers, const Schedule& schedule) {
  const std::vector<GameRange> gaps = store_.missing(numbers);
  std::int64_t stored = numbers.end - numbers.first;
  for (const GameRange& gap : gaps) stored -= gap.end - gap.first;
  advance(stored);
  play_missing(gaps, schedule, false, [this] {
    advance(1);
    return true;
  });
}

void GameRunner::play(GameRange numbers, const Schedule& schedule,
                      const std::function<bool(const GameRow&)>& take) {
  std::int64_t next = numbers.first;
  const auto catch_up = [&] {
    const std::lock_guard lock(mutex_);
    for (; next < numbers.end; ++next) {
      const auto row = store_.find(next);
      if (!row) break;
      if (schedule(next) != static_cast<const Pairing&>(*row)) {
        throw InputError("game {} of {} is not the one that is due: give another --out", next,
                         quote(store_.path()));
      }
      ++progress_.done;
      if (!take(*row)) return false;
    }
    report_progress();
    return true;
  };
  if (catch_up()) play_missing(store_.missing({next, numbers.end}), schedule, true, catch_up);
}

void GameRunner::play_chosen(std::int64_t count,
                             const std::function<ChosenGame(std::int64_t number)>& choose,
                             const std::function<void(const GameRow&)>& take) {
  // A mutex of its own, so that one thread can choose a game while another stores one.
  std::mutex choosing;
  std::map<std::int64_t, Pairing> under_way;
  std::int64_t next = store_.next_number();
  const auto job = [&](std::int64_t /*index*/) {
    const std::lock_guard lock(choosing);
    const ChosenGame chosen = choose(next++);
    under_way[chosen.pairing.number] = chosen.pairing;
    Job made = job_of(chosen.pairing);
    made.keep_if_behind = chosen.keep_if_behind;
    return made;
  };
  const auto pairing_of = [&](const JobResult& played) {
    const std::lock_guard lock(choosing);
    const Pairing pairing = under_way.extract(played.number).mapped();
    take(game_row(pairing, played.result));
    return pairing;
  };
  executor_->play({count, job, [&](const JobResult& played) {
                     const Pairing pairing = pairing_of(played);
                     const std::lock_guard lock(mutex_);
                     record(pairing, played);
                     advance(1);
                     return true;
                   }});
}

void GameRunner::play_missing(const std::vector<GameRange>& gaps, const Schedule& schedule,
                              bool wants_fingerprint, const std::function<bool()>& after_each) {
  if (gaps.empty()) return;
  std::vector<std::int64_t> before{0};
  for (const GameRange& gap : gaps) before.push_back(before.back() + gap.end - gap.first);
  const auto job = [&](std::int64_t index) {
    const auto gap = std::ranges::upper_bound(before, index) - before.begin() - 1;
    Job made = job_of(schedule(gaps[gap].first + index - before[gap]));
    made.wants_fingerprint = wants_fingerprint;
    return made;
  };
  executor_->play({before.back(), job, [&](const JobResult& played) {
                     const std::lock_guard lock(mutex_);
                     record(schedule(played.number), played);
                     return after_each();
                   }});
}

Job GameRunner::job_of(const Pairing& pairing) const {
  Job job{pairing.number, store_.portable_fixture(pairing), replays_};
  if (replays_ != Replays::none) job.replay_path = replay_folder_.temporary_path(pairing.number);
  job.home = store_.home();
  return job;
}

void GameRunner::record(const Pairing& pairing, const JobResult& played) {
  if (interrupted_) throw std::runtime_error("interrupted");
  if (const auto file = files_.changed()) {
    throw InputError("the bot file {} changed during the run; no game since then was counted",
                     quote(file->path));
  }
  if (before_storing_) before_storing_(pairing, played.result);
  replay_folder_.settle(played.number, played.has_replay);
  store_.add(pairing, played);
  ++progress_.played_now;
  if (played.ignores_seed) store_.remember(std::string(seed_ignored_setting), "yes");
  if (played.restarts > 0) note_starvation(played);
}

void GameRunner::note_starvation(const JobResult& played) {
  const std::int64_t before =
      parse_integer(store_.find_setting("starved").value_or("")).value_or(0);
  store_.remember("starved", std::to_string(before + 1));
  if (played.result.starved()) {
    notify(fmt::format("game {} was scored although a bot was starved of a core in all {} tries",
                       played.number, played.restarts + 1));
  } else if (restarts_ == 0) {
    notify(fmt::format("game {} was played again, because a bot was starved of a core",
                       played.number));
  }
  ++restarts_;
}

void GameRunner::advance(std::int64_t games) {
  const std::lock_guard lock(mutex_);
  progress_.done += games;
  report_progress();
}

void GameRunner::begin_stage(std::int64_t games, bool at_most) {
  const std::lock_guard lock(mutex_);
  progress_ = {0, 0, games, at_most, ""};
  report_progress();
}

void GameRunner::set_note(std::string note) {
  const std::lock_guard lock(mutex_);
  progress_.note = std::move(note);
}

Progress GameRunner::interrupt() {
  const std::lock_guard lock(mutex_);
  interrupted_ = true;
  finish();
  return progress_;
}

void GameRunner::report_progress() const {
  if (watcher_ && !interrupted_) watcher_(progress_);
}

void GameRunner::notify(const std::string& line) const {
  if (on_notice_) on_notice_(line);
}

void GameRunner::finish() {
  replay_folder_.remove_unfinished();
  if (restarts_ > 1) {
    notify(
        fmt::format("{} games were played again, because a bot was starved of a core: use "
                    "fewer --jobs, or a machine with less load",
                    restarts_));
  }
  if (store_.settle() || store_.path().empty()) return;
  notify(
      fmt::format("the newest games are still in {}, perhaps because another program is reading "
                  "{}: copy both files, or run `landgrab report` on it later to merge them",
                  quote(store_.path() + "-wal"), quote(store_.path())));
}

}  // namespace landgrab
