#include "arena/run/run_options.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "arena/run/dask_executor.hpp"
#include "arena/run/thread_executor.hpp"
#include "arena/store/revisions.hpp"
#include "arena/store/stored_bots.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/version.hpp"
#include "core/worker_pool.hpp"
#include "match/external/launch_text.hpp"

namespace landgrab {
namespace {

/// Upper bounds on the files that are open at once: for the run itself, and for each outside bot.
constexpr rlim_t files_of_a_run = 16;
constexpr rlim_t files_of_a_bot = 14;

std::vector<Entrant> labelled_entrants(const RunSpec& spec) {
  std::vector<Entrant> entrants;
  std::set<std::string> labels;
  for (const std::string& text : spec.bots) {
    Entrant entrant = split_name(text);
    if (entrants.size() < spec.names.size() && !spec.names[entrants.size()].empty()) {
      entrant = {spec.names[entrants.size()], text};
    }
    const std::string name = entrant.label.empty() ? entrant.bot : entrant.label;
    entrant.label = name;
    for (int copy = 2; !labels.insert(entrant.label).second; ++copy) {
      entrant.label = fmt::format("{}#{}", name, copy);
    }
    entrants.push_back(std::move(entrant));
  }
  return entrants;
}

/// Identifies the positions by their contents, wherever they lie.
std::string positions_digest(const Variants& variants) {
  if (variants.positions().empty()) return "";
  std::string sums;
  for (const StartPosition& position : variants.positions()) {
    sums += fmt::format("{:08x}", checksum(to_line(*position.board)));
  }
  return fmt::format("{}, checksum {:08x}", counted(variants.count(), "position"), checksum(sums));
}

/// Raises the soft limit on open files if `jobs` need that, and returns how many jobs then fit.
int jobs_within_file_limit(int jobs, rlim_t files_of_a_job) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlim_t needed = files_of_a_run + static_cast<rlim_t>(jobs) * files_of_a_job;
  if (limit.rlim_cur >= needed) return jobs;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur >= needed) return jobs;
  const rlim_t spare = limit.rlim_cur - std::min(limit.rlim_cur, files_of_a_run);
  return std::max(1, static_cast<int>(spare / files_of_a_job));
}

}  // namespace

void RunOptions::start_from(Games games, const std::string& from, const Variants::Lists& lists,
                            std::string_view defaults) {
  variants = Variants::of_positions(games, *game, from, lists, defaults);
  players = variants.position_players();
}

Entrant split_name(const std::string& text) {
  const auto end = std::ranges::find_if_not(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80 ||
           std::string_view("_.-@+").find(static_cast<char>(letter)) != std::string_view::npos;
  });
  std::error_code ignored;
  if (end == text.begin() || end == text.end() || *end != '=' ||
      std::filesystem::exists(text, ignored)) {
    return {"", text};
  }
  return {{text.begin(), end}, {end + 1, text.end()}};
}

std::vector<Entrant> checked_entrants(const RunOptions& options, const RunSpec& spec) {
  const AnyGame& game = *options.game;
  game.check_player_count(options.players);
  if (spec.bots.size() > max_entrants) {
    throw InputError("{} bots are too many: the limit is {}", spec.bots.size(), max_entrants);
  }
  const auto check = [&](int variant, const std::string& bot, const std::string& clock) {
    Fixture fixture{options.variants.all()[variant], 0, std::vector(options.players, bot), 1,
                    options.launch};
    if (!options.variants.positions().empty()) {
      fixture.position = options.variants.positions()[variant].board;
    }
    fixture.seats[0].clock = clock;
    game.check(fixture);
  };
  std::vector<Entrant> entrants = labelled_entrants(spec);
  for (const Entrant& entrant : entrants) check(0, located_in(options.home, entrant.bot), "");
  if (game.bots().empty() && entrants.empty()) {
    // A league begins with no bots, and any command will do to check its referee.
    check(0, "true", "");
    return entrants;
  }
  const std::string any_bot =
      game.bots().empty() ? located_in(options.home, entrants[0].bot) : game.bots()[0].name;
  for (int variant = 0; variant < options.variants.count(); ++variant) check(variant, any_bot, "");
  for (const auto& [label, clock] : options.clocks) {
    if (std::ranges::count(entrants, label, &Entrant::label) == 0) {
      throw InputError("--clock names {}, which is not one of the bots", quote(label));
    }
    check(0, any_bot, clock);
  }
  return entrants;
}

std::vector<RunSetting> run_settings(const RunOptions& options, const RunSpec& spec) {
  namespace fs = std::filesystem;
  std::vector<std::string> clocks;
  for (const auto& [label, clock] : options.clocks) {
    clocks.push_back(fmt::format("{}:{}", label, clock));
  }
  std::string home;
  if (!options.home.empty()) {
    home = fs::relative(options.home, fs::absolute(options.path).parent_path());
  }
  std::vector<RunSetting> settings{{"command", spec.command},
                                   {"game", std::string(options.game->info().name)},
                                   {"landgrab", std::string(version()), false}};
  for (const auto& [flag, value] : options.game->definition()) {
    settings.push_back({flag, value, flag != "--referee-timeout"});
  }
  settings.insert(settings.end(), spec.terms.begin(), spec.terms.end());
  settings.insert(settings.end(), {{"bots", shell_line(spec.bots)},
                                   {"--from", positions_digest(options.variants)},
                                   {"--players", std::to_string(options.players)},
                                   {"--seed", std::to_string(options.seed), !options.any_seed},
                                   {"--clock", shell_line(clocks)},
                                   {"home", home}});
  for (const auto& [flag, value] : launch_settings(options.launch)) {
    settings.push_back({flag, value});
  }
  for (const auto& [name, list] : options.variants.lists()) {
    if (std::ranges::count(settings, "--" + name, &RunSetting::name) > 0) {
      throw InputError("the option {} needs another name, since --{} is landgrab's", quote(name),
                       name);
    }
    settings.push_back({"--" + name, list, true, options.variants.default_list(name)});
  }
  std::vector<std::string> bots;
  for (const Entrant& entrant : labelled_entrants(spec)) bots.push_back(entrant.bot);
  for (const BotInfo* bot : built_in_among(*options.game, bots)) {
    settings.push_back({revision_setting(*bot), std::to_string(bot->revision), true, "1"});
  }
  return settings;
}

std::unique_ptr<Executor> executor_for(const RunOptions& options,
                                       const std::vector<std::string>& bots,
                                       const BotFiles& files) {
  if (!options.dask.empty()) {
    return connect_to_dask({options.dask, options.dask_connect_seconds, options.pin,
                            options.on_no_workers, options.on_notice},
                           {options.game, bots, files.all(), options.launch});
  }
  // One bot of a game thinks at a time. An outside bot is timed by the wall clock, so it needs a
  // core to itself. A built-in bot is timed by its thread's processor time.
  const bool has_outside = !options.home.empty() || any_outside(*options.game, bots);
  int wanted = options.jobs > 0 ? options.jobs : available_cores();
  if (has_outside || options.pin) wanted = std::min(wanted, available_cores());
  const int jobs =
      jobs_within_file_limit(wanted, 1 + (has_outside ? options.players * files_of_a_bot : 0));
  if (jobs < wanted && options.on_notice) {
    options.on_notice(fmt::format("the limit on open files (ulimit -n) allows {} at once, not {}",
                                  counted(jobs, "game"), wanted));
  }
  return std::make_unique<ThreadExecutor>(*options.game, jobs, options.pin);
}

}  // namespace landgrab
