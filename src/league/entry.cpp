#include "league/entry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>
#include <utility>

#include "arena/store/revisions.hpp"
#include "arena/store/stored_bots.hpp"
#include "core/text.hpp"
#include "league/names.hpp"
#include "league/runtime.hpp"
#include "match/bot_string.hpp"
#include "match/external/bot_package.hpp"
#include "match/external/bot_sandbox.hpp"
#include "match/external/package/bot_build.hpp"
#include "match/external/package/bot_cache.hpp"
#include "process/command.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

constexpr int whole_game = std::numeric_limits<int>::max();
/// Where a game's length is an option. Voronoi's armies have met by then.
constexpr int longest_entry_game = 60;
/// The entry check of format 1.
constexpr int first_turns = 10;
constexpr std::size_t most_output_kept = std::size_t{64} << 10;
constexpr std::size_t max_note_bytes = 500;
/// 80 bits of SHA-256.
constexpr std::size_t hash_digits = 20;

/// Follows seat 0, and ends the game when it fails or has played enough.
class EntryCheck final : public Spectator {
 public:
  struct Done : std::exception {};

  explicit EntryCheck(int turns) : turns_(turns) {}

  void turn_played(const PublicState& /*state*/, int turn,
                   std::span<const Answer> answers) override {
    const int errors_before = player.errors;
    totals_.add(turn, answers[0], player);
    has_clean_turn |= answers[0].asked && player.errors == errors_before;
    output += answers[0].notes.log;
    if (answers[0].status != Status::ok) output += answers[0].notes.error;
    output.erase(0, output.size() - std::min(output.size(), most_output_kept));
    if (turn == turns_ || player.status != Status::ok) throw Done();
  }

  PlayerResult player;
  /// The end of its standard error.
  std::string output;
  bool has_clean_turn = false;

 private:
  int turns_;
  AnswerTotals totals_;
};

/// Returns the bot's warnings. Throws BotRefused.
std::vector<std::string> check_entry(const AnyGame& game, const Fixture& fixture, int turns,
                                     int restarts = 0) {
  EntryCheck check(turns);
  try {
    check.player = game.play(fixture, std::array<Spectator*, 1>{&check}).players[0];
    if (check.output.empty()) check.output = check.player.last_stderr;
  } catch (const EntryCheck::Done&) {
    // The rest of the game is not needed.
  }
  const PlayerResult& player = check.player;
  if (player.starved) {
    if (restarts < max_restarts) return check_entry(game, fixture, turns, restarts + 1);
    throw std::runtime_error("the machine is too busy to time its entry check");
  }
  if (player.status != Status::ok) {
    const std::string_view last_line = split(trimmed(player.last_stderr), '\n').back();
    const bool adds_nothing = player.detail.find(last_line) != std::string::npos;
    throw BotRefused(fmt::format("{} in turn {} of its entry check: {}{}", name_of(player.status),
                                 player.failed_turn, player.detail,
                                 adds_nothing ? "" : fmt::format(" ({})", last_line)),
                     check.output);
  }
  if (player.errors > 0 && !check.has_clean_turn) {
    const std::string_view last_line = split(trimmed(player.first_error), '\n').back();
    throw BotRefused(
        fmt::format("an error in every {} of its entry check: {}", game.info().turn, last_line),
        player.first_error);
  }
  std::vector<std::string> warnings = player.warnings;
  if (player.errors > 0)
    warnings.push_back(fmt::format("it reported an error: {}", trimmed(player.first_error)));
  return warnings;
}

/// The league's shortest variant and largest game, with the version in seat 0. `home` holds its
/// files. It spars with the game's simplest bots that move, or else with itself.
Fixture entry_fixture(const League& league, const BotVersion& version, const std::string& home) {
  const RunOptions& options = league.options();
  Fixture fixture{options.variants.all()[0], options.seed,
                  std::vector(options.players, version.bot), 1, options.launch};
  const std::string length = fmt::format("{}s", league.game().info().turn);
  if (options.variants.lists().contains(length)) {
    int turns = longest_entry_game;
    for (const Settings& variant : options.variants.all()) {
      turns = std::min(turns, variant.integer(length));
    }
    fixture.options.set(length, std::to_string(turns));
  }
  for (int seat = 0; seat < options.players; ++seat) {
    if (const auto rival = sparring_bot(league.game().bots(), seat); rival && seat > 0) {
      fixture.bots[seat] = *rival;
    } else {
      fixture.seats[seat].name = version.label();
    }
  }
  return located_in(home, fixture);
}

/// Takes the staff's paths out of what a bot's authors will read.
class PathFilter {
 public:
  PathFilter(const League& league, const LeagueEntry& entry, const Runtime& runtime) {
    for (const std::string& folder : runtime.folders)
      add(folder, folder == "/usr" ? folder : "PYTHON");
    add(cache_folder(), "CACHE");
    add(league.folder(), "LEAGUE");
    add(environment_variable("HOME"), "~");
    if (entry.submitted) add_bot(entry.bot, entry.name);
  }

  void add_bot(const std::string& path, const std::string& name) {
    add(quote(path), quote(name));
    add(path, name);
  }

  std::string operator()(std::string text) const {
    for (const auto& [path, name] : replacements_) {
      for (std::size_t at = 0; (at = text.find(path, at)) != std::string::npos; at += name.size()) {
        text.replace(at, path.size(), name);
      }
    }
    return text;
  }

 private:
  void add(const std::string& path, const std::string& name) {
    if (path.size() > 1) replacements_.emplace(replacements_.begin(), path, name);
  }

  /// The last that was added comes first, since its path may lie inside the others.
  std::vector<std::pair<std::string, std::string>> replacements_;
};

/// Says which packages there are, if the bot missed one.
std::string packages_advice(const League& league, const Runtime& runtime,
                            const BotRefused& refusal) {
  if ((refusal.what() + refusal.output).find("No module named") == std::string::npos) return "";
  const std::vector<std::string>& stated = league.settings().packages;
  return fmt::format(
      "\nBesides its own files and Python's standard library, a bot can import: {}\n",
      fmt::join(stated.empty() ? runtime.packages : stated, ", "));
}

/// The entry as its name's next version, or with `bot` unchanged, as its last one.
AddedVersion version_for(const League& league, const LeagueEntry& entry, const std::string& bot) {
  const std::vector<BotVersion> versions = league.versions();
  const std::vector<std::string> teams = league.teams();
  std::vector<std::string> names;
  for (const BotVersion& version : versions) names.push_back(version.name);
  names.insert(names.end(), teams.begin(), teams.end());
  const auto spelt = [](const char* what, const auto& known, const std::string& text) {
    return spelling_among(known, text).value_or(checked_name(what, text));
  };
  BotVersion last;
  last.name = spelt("name", names, entry.name);
  last.team = spelt("team", teams, last.name);
  bool is_latest = true;
  for (const BotVersion& version : versions) {
    if (version.name != last.name) continue;
    last = version;
    if (entry.submitted && version.added > *entry.submitted) is_latest = false;
  }
  if (entry.team) last.team = spelt("team", teams, *entry.team);
  if (league.is_void(last.team)) {
    throw BotRefused(fmt::format("the team {} is void until staff restore it", quote(last.team)));
  }
  if (entry.submitted && last.is_reference) {
    throw BotRefused("that is the name of a reference bot, which only staff can replace");
  }
  last.is_reference |= entry.is_reference;
  if (last.number > 0 && last.bot == bot && !is_outdated(league.game(), last)) {
    if (!entry.note.empty()) last.note = entry.note;
    return {last, false};
  }
  if (versions.size() == max_league_versions) {
    throw InputError("the league has {} versions, which is the limit", max_league_versions);
  }
  BotVersion next{last.name, last.number + 1, last.team, bot, entry.submitted.value_or(time_now())};
  next.state = is_latest ? BotVersion::State::active : BotVersion::State::replaced;
  next.note = entry.note;
  next.is_reference = last.is_reference;
  next.revision = bot_revision(league.game(), bot).value_or(1);
  return {next, true};
}

/// Copies an outside bot to bots/HASH below `home`, and returns that relative path.
std::string copy_bot(const League& league, const LeagueEntry& entry, const fs::path& home,
                     std::vector<std::string>& warnings) {
  const BotPackage package(league.game(), entry.bot, league.options().launch);
  warnings = package.warnings();
  if (entry.submitted && !package.left_out().empty()) {
    warnings.push_back(
        fmt::format("left out, as no part of the bot: {}", fmt::join(package.left_out(), ", ")));
  }
  const auto is_script = [](const PackageFile& file) { return has_extension(file.name, ".py"); };
  if (entry.submitted && std::ranges::count_if(package.own_files(), is_script) > 1) {
    warnings.push_back(fmt::format("of its files, {} is started, and a bot.toml can name another",
                                   quote(package.entry().run[0])));
  }
  const fs::path copy = home / stored_bot_prefix / "copy";
  package.copy_to(copy);
  // The hash of the copy, since the original may have changed meanwhile.
  const std::string hash = BotPackage(league.game(), copy.string(), league.options().launch).hash();
  std::string stored = fmt::format("{}{}", stored_bot_prefix, hash.substr(0, hash_digits));
  fs::rename(copy, home / stored);
  return stored;
}

/// Renames a checked bot's files, and what its check precomputed, from `home` into the league.
void move_into_league(const League& league, const fs::path& home, const BotVersion& checked,
                      const BotVersion& version) {
  const auto move = [&](const fs::path& from, const fs::path& to) {
    if (!exists(from)) return;
    // What no version uses is left from a kill, and may be half of a bot.
    if (exists(to)) fs::rename(to, home / fmt::format("stale-{}", to.filename().string()));
    fs::create_directories(to.parent_path());
    fs::rename(from, to);
  };
  if (std::ranges::count(league.versions(), version.bot, &BotVersion::bot) == 0) {
    move(located_in(home, version.bot), located_in(league.folder(), version.bot));
  }
  move(version_precomp(home, checked), version_precomp(league.folder(), version));
}

AddedVersion save_entry(const League& league, const LeagueEntry& entry, AddedVersion added) {
  BotVersion& version = added.version;
  const bool revives = !added.is_new && !entry.submitted && !version.is_active();
  if (revives) version.state = BotVersion::State::active;
  const bool replaces = (added.is_new || revives) && version.is_active() && !entry.keeps_earlier;
  league.write([&](const Database& database) {
    version.entrant = save_version(database, version, replaces);
    if (entry.on_saved) entry.on_saved(database, added);
    if (entry.submitted || (!added.is_new && !revives && !entry.team && !entry.is_reference))
      return;
    log_change(database, "add",
               fmt::format("{}, of the team {}{}", version.label(), version.team,
                           version.is_reference ? ", as a reference" : ""),
               entry.note);
  });
  return added;
}

/// Deletes what a name's versions precomputed, other than its active ones and the two latest, whose
/// games may be under way. A version that plays again computes it again.
void delete_old_precomp(const League& league, const BotVersion& latest) {
  const auto no_grading = LeagueLock::attempt(league, precomp_lock);
  if (!no_grading) return;
  for (const BotVersion& version : league.find(latest.name)) {
    if (version.is_active() || version.number + 1 >= latest.number) continue;
    std::error_code ignored;
    fs::remove_all(version_precomp(league.folder(), version), ignored);
  }
}

void check_confinement(const League& league) try {
  if (league.options().launch.sandbox) check_can_confine();
} catch (const InputError& error) {
  throw MachineError(
      "this league confines its bots, and cannot here: {}. If you trust every bot, `landgrab "
      "league set {} --no-sandbox` runs them freely",
      error.what(), shell_quoted(league.folder()));
}

bool has_python_file(const fs::path& folder) {
  return std::ranges::any_of(fs::recursive_directory_iterator(folder),
                             [](const auto& file) { return is_python_file(file.path()); });
}

}  // namespace

void check_note(std::string_view note) {
  if (note.size() > max_note_bytes) throw InputError("a note has at most {} bytes", max_note_bytes);
}

AddedVersion add_version(const League& league, const LeagueEntry& entry) {
  check_note(entry.note);
  version_for(league, entry, "");  // Refuses a name before any copying.
  const auto built_in = find_built_in(league.game().bots(), entry.bot);
  if (built_in && !built_in->settings.files().empty()) {
    throw InputError(
        "a league keeps no file for a built-in bot: add the source that `landgrab export` writes");
  }
  if (!built_in) check_confinement(league);
  const Runtime runtime = built_in ? Runtime{} : Runtime::of(league.options().launch);
  const StagingFolder staging(league);
  PathFilter for_authors(league, entry, runtime);
  std::vector<std::string> warnings;
  const auto refuse = [&](const BotRefused& refusal) {
    // A file that the copy lacks is the likeliest cause.
    std::string reason = refusal.what();
    for (const std::string& warning : warnings) reason += "; " + warning;
    return BotRefused(for_authors(reason),
                      for_authors(refusal.output) + packages_advice(league, runtime, refusal));
  };

  AddedVersion checked;
  try {
    const std::string bot =
        built_in ? entry.bot : copy_bot(league, entry, staging.path(), warnings);
    checked = version_for(league, entry, bot);
    if (checked.is_new) {
      Fixture fixture = entry_fixture(league, checked.version, staging.path());
      fixture.launch.check_cancelled = entry.check_cancelled;
      if (!built_in) for_authors.add_bot(fixture.bots[0], entry.name);
      std::ranges::move(check_entry(league.game(), fixture, built_in ? 1 : whole_game),
                        std::back_inserter(warnings));
    }
  } catch (const BotRefused& refusal) {
    throw refuse(refusal);
  } catch (const MachineError&) {
    throw;
  } catch (const BuildFailure& failure) {
    throw refuse(BotRefused(failure.reason, failure.output));
  } catch (const InputError& error) {
    throw refuse(BotRefused(error.what()));
  }

  // Other versions may have come during the check.
  const LeagueLock turn(league, "versions");
  AddedVersion added = version_for(league, entry, checked.version.bot);
  for (const std::string& warning : warnings) added.warnings.push_back(for_authors(warning));
  if (added.is_new && !built_in) {
    added.version.runtime = runtime.digest;
    move_into_league(league, staging.path(), checked.version, added.version);
  }
  added = save_entry(league, entry, added);
  delete_old_precomp(league, added.version);
  return added;
}

void renew_built_in_bots(const League& league, const Notify& notify) {
  const LeagueLock turn(league, "versions");
  const std::vector<BotVersion> versions = league.versions();
  std::map<std::string, int> last_number;
  for (const BotVersion& version : versions) last_number[version.name] = version.number;
  for (const BotVersion& version : versions) {
    if (version.state == BotVersion::State::retired || !is_outdated(league.game(), version)) {
      continue;
    }
    // Unlike a replaced version, a retired one is never played to link the scale.
    BotVersion old = version;
    old.state = BotVersion::State::retired;
    old.retired = time_now();
    BotVersion next = version;
    next.added = time_now();
    next.revision = bot_revision(league.game(), version.bot).value();
    next.note = "the built-in bot has changed";
    std::string change;
    league.write([&](const Database& database) {
      save_version(database, old, false);
      if (version.state != BotVersion::State::active) return;
      next.number = ++last_number[version.name];
      save_version(database, next, false);
      change = fmt::format("{} replaces {}", next.label(), version.label());
      log_change(database, "add", change, next.note);
    });
    if (!change.empty()) notify(fmt::format("{}, because {}", change, next.note));
  }
}

std::string check_runtime(const League& league, const std::vector<BotVersion>& versions,
                          const Notify& notify) {
  if (std::ranges::any_of(versions, is_stored_bot, &BotVersion::bot)) {
    check_confinement(league);
  }
  const Runtime runtime = Runtime::of(league.options().launch);
  for (const BotVersion& version : versions) {
    if (!is_stored_bot(version.bot) || version.runtime == runtime.digest) continue;
    const bool is_of_format_1 = version.runtime.empty();
    const bool is_python = has_python_file(located_in(league.folder(), version.bot));
    if (is_python && !is_of_format_1) {
      notify(
          fmt::format("checking {} again, because what it runs on has changed", version.label()));
    }
    try {
      check_entry(league.game(), entry_fixture(league, version, league.folder()),
                  is_python && !is_of_format_1 ? whole_game : first_turns);
    } catch (const InputError& error) {
      throw InputError(
          "{} passed its entry check, but fails it with the league's interpreter, packages and "
          "confinement as they are now, so nothing is played: restore them, change them with "
          "`landgrab league set`, or retire it: {}",
          version.label(), error.what());
    }
    league.write([&](const Database& database) {
      Statement(database,
                "INSERT INTO version_details (entrant, runtime) VALUES (?1, ?2)"
                " ON CONFLICT (entrant) DO UPDATE SET runtime = ?2")
          .with(version.entrant, runtime.digest)
          .step();
    });
  }
  return runtime.digest;
}

void watch_runtime(RunOptions& options, const std::string& digest) {
  options.before_storing = [digest, launch = options.launch](const Pairing& /*pairing*/,
                                                             const Result& result) {
    const bool has_failure = std::ranges::any_of(result.players, [](const PlayerResult& player) {
      return player.status != Status::ok || player.errors > 0;
    });
    if (has_failure && Runtime::of(launch).digest != digest) throw RuntimeChanged();
  };
}

}  // namespace landgrab
