#include "arena/run/game_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "arena/run/dask_executor.hpp"
#include "arena/run/thread_executor.hpp"
#include "arena/store/engine_identity.hpp"
#include "arena/store/launch_text.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/worker_pool.hpp"

namespace landgrab {
namespace {

/// A replay has this ending until its game is stored.
constexpr const char* unfinished_ending = ".part";

const std::vector<std::string>& checked_bots(const RunOptions& setup, const RunSpec& spec) {
  const AnyGame& game = *setup.game;
  game.check_player_count(setup.players);
  if (spec.bots.size() > max_entrants) {
    throw InputError("{} bots are too many: the limit is {}", spec.bots.size(), max_entrants);
  }
  const auto check = [&](const Settings& options, const std::string& bot) {
    game.check({options, 0, std::vector(setup.players, bot), 1, setup.launch});
  };
  for (const std::string& bot : spec.bots) check(setup.variants.all()[0], bot);
  for (const Settings& options : setup.variants.all()) check(options, game.bots()[0].name);
  return spec.bots;
}

std::vector<RunSetting> settings_of(const RunOptions& setup, const RunSpec& spec) {
  std::vector<RunSetting> terms{{"command", spec.command},
                                {"game", std::string(setup.game->info().name)},
                                {"landgrab", std::string(engine_identity())}};
  terms.insert(terms.end(), spec.terms.begin(), spec.terms.end());
  terms.insert(terms.end(), {{"bots", shell_line(spec.bots)},
                             {"--players", std::to_string(setup.players)},
                             {"--seed", std::to_string(setup.seed), !setup.any_seed}});
  for (const auto& [flag, value] : launch_settings(setup.launch)) terms.push_back({flag, value});
  for (const auto& [name, list] : setup.variants.lists()) terms.push_back({"--" + name, list});
  return terms;
}

std::unique_ptr<Executor> executor_for(const RunOptions& setup, const RunSpec& spec,
                                       const BotFiles& files) {
  if (!setup.dask.empty()) {
    return connect_to_dask(setup.dask, {setup.game, spec.bots, files.all(), setup.launch},
                           setup.on_no_workers);
  }
  // One bot of a game thinks at a time. An outside bot is timed by the wall clock, so it must have
  // a core to itself; a built-in one is timed by its thread's.
  int jobs = setup.jobs > 0 ? setup.jobs : available_cores();
  if (any_outside(*setup.game, spec.bots)) jobs = std::min(jobs, available_cores());
  return std::make_unique<ThreadExecutor>(*setup.game, jobs);
}

}  // namespace

GameRunner::GameRunner(const RunOptions& setup, const RunSpec& spec)
    : replays_(setup.path.empty() ? Replays::none : setup.replays),
      files_(*setup.game, checked_bots(setup, spec)),
      executor_(executor_for(setup, spec, files_)),
      store_(setup.path, *setup.game, settings_of(setup, spec), setup.variants.all(), files_) {
  std::set<std::string> labels;
  for (const std::string& bot : spec.bots) {
    std::string label = bot;
    for (int copy = 2; !labels.insert(label).second; ++copy)
      label = fmt::format("{}#{}", bot, copy);
    store_.enter({label, bot});
  }
}

GameRunner::~GameRunner() {
  executor_.reset();
  remove_unfinished_replays();
}

int GameRunner::enter(const std::string& bot) {
  const std::lock_guard lock(mutex_);
  return store_.enter({bot, bot});
}

void GameRunner::play(GameRange numbers, const Schedule& schedule) {
  const std::vector<GameRange> gaps = store_.missing(numbers);
  const auto advance = [this](std::int64_t games) {
    const std::lock_guard lock(mutex_);
    progress_.done += games;
    report_progress();
    return true;
  };
  std::int64_t stored = numbers.end - numbers.first;
  for (const GameRange& gap : gaps) stored -= gap.end - gap.first;
  advance(stored);
  play_missing(gaps, schedule, false, [&] { return advance(1); });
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

void GameRunner::play_missing(const std::vector<GameRange>& gaps, const Schedule& schedule,
                              bool wants_fingerprint, const std::function<bool()>& after_each) {
  if (gaps.empty()) return;
  std::vector<std::int64_t> before{0};
  for (const GameRange& gap : gaps) before.push_back(before.back() + gap.end - gap.first);
  const auto job = [&](std::int64_t index) {
    const auto gap = std::ranges::upper_bound(before, index) - before.begin() - 1;
    return job_of(schedule(gaps[gap].first + index - before[gap]), wants_fingerprint);
  };
  executor_->play({before.back(), job, [&](const JobResult& played) {
                     const std::lock_guard lock(mutex_);
                     record(schedule(played.number), played);
                     return after_each();
                   }});
}

Job GameRunner::job_of(const Pairing& pairing, bool wants_fingerprint) const {
  Job job{pairing.number, store_.fixture(pairing), replays_, "", wants_fingerprint};
  if (replays_ != Replays::none) {
    job.replay_path = store_.replay_path(pairing.number) + unfinished_ending;
  }
  return job;
}

void GameRunner::record(const Pairing& pairing, const JobResult& played) {
  if (interrupted_) throw std::runtime_error("interrupted");
  if (const auto file = files_.changed()) {
    throw InputError("the bot file {} changed during the run; no game since then was counted",
                     quote(file->path));
  }
  if (played.has_replay) {
    const std::string path = store_.replay_path(played.number);
    std::filesystem::rename(path + unfinished_ending, path);
  }
  store_.add(pairing, played);
  ++progress_.played_now;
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
  store_.settle();
  remove_unfinished_replays();
  return progress_;
}

void GameRunner::report_progress() const {
  if (watcher_ && !interrupted_) watcher_(progress_);
}

void GameRunner::remove_unfinished_replays() const {
  namespace fs = std::filesystem;
  if (store_.path().empty()) return;
  std::error_code error;
  std::error_code ignored;
  const fs::path folder = store_.replay_folder();
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    if (file->path().extension() == unfinished_ending) fs::remove(file->path(), ignored);
  }
  rmdir(folder.c_str());  // Only if it is empty.
}

}  // namespace landgrab
