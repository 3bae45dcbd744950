#include "league/entry.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <array>
#include <ctime>
#include <filesystem>
#include <utility>

#include "arena/store/stored_bots.hpp"
#include "core/text.hpp"
#include "match/bot_string.hpp"
#include "match/external/bot_package.hpp"
#include "process/descriptor.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

constexpr int entry_check_turns = 10;
/// 80 bits of SHA-256.
constexpr std::size_t hash_digits = 20;

/// Follows seat 0, and ends the game after its first turns.
class EntryCheck final : public Spectator {
 public:
  struct Done : std::exception {};

  void turn_played(const PublicState& /*state*/, int turn,
                   std::span<const Answer> answers) override {
    const int errors_before = player.errors;
    totals_.add(turn, answers[0], player);
    has_clean_turn |= answers[0].asked && player.errors == errors_before;
    if (turn == entry_check_turns || player.status != Status::ok) throw Done();
  }

  PlayerResult player;
  bool has_clean_turn = false;

 private:
  AnswerTotals totals_;
};

/// Returns the bot's warnings.
std::vector<std::string> check_entry(const AnyGame& game, const Fixture& fixture,
                                     int restarts = 0) {
  EntryCheck check;
  try {
    game.play(fixture, std::array<Spectator*, 1>{&check});
  } catch (const EntryCheck::Done&) {
    // The rest of the game is not needed.
  }
  const PlayerResult& player = check.player;
  if (player.starved && restarts < max_restarts) return check_entry(game, fixture, restarts + 1);
  if (player.status != Status::ok) {
    const std::string_view last_line = split(trimmed(player.last_stderr), '\n').back();
    const bool adds_nothing = player.detail.find(last_line) != std::string::npos;
    throw FailedEntryCheck(fmt::format("{} in turn {} of its entry check: {}{}",
                                       name_of(player.status), player.failed_turn, player.detail,
                                       adds_nothing ? "" : fmt::format(" ({})", last_line)),
                           player.last_stderr);
  }
  if (player.errors > 0 && !check.has_clean_turn) {
    throw FailedEntryCheck(fmt::format("an error in every {} of its entry check: {}",
                                       game.info().turn, player.first_error),
                           "");
  }
  std::vector<std::string> warnings = player.warnings;
  if (player.errors > 0) warnings.push_back("it reported an error: " + player.first_error);
  return warnings;
}

/// Removes some paths at the end of its scope, unless it is told to keep them.
class Cleanup {
 public:
  Cleanup() = default;
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup() {
    std::error_code ignored;
    for (const fs::path& path : paths_) fs::remove_all(path, ignored);
  }

  void add(fs::path path) { paths_.push_back(std::move(path)); }
  void keep() { paths_.clear(); }

 private:
  std::vector<fs::path> paths_;
};

Descriptor wait_for_turn_to_add(const std::string& folder) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (access(folder.c_str(), W_OK) != 0 || flock(lock.number(), LOCK_EX) != 0) {
    const std::string reason = system_reason();
    throw InputError("cannot add to {}: {}", quote(folder), reason);
  }
  return lock;
}

/// Copies an outside bot to bots/HASH, and returns that path.
std::string store_bot(const League& league, const LeagueEntry& entry, Cleanup& if_refused,
                      std::vector<std::string>& warnings) {
  const BotPackage package(league.game(), entry.bot, league.options().launch);
  warnings = package.warnings();
  const fs::path incoming = fs::path(league.folder()) / stored_bot_prefix / "incoming";
  Cleanup temporary;
  temporary.add(incoming);
  fs::remove_all(incoming);  // A kill may have left it.
  package.copy_to(incoming);
  if (entry.after_copy) entry.after_copy();
  // The hash of the copy, since the original may have changed meanwhile.
  const std::string hash =
      BotPackage(league.game(), incoming.string(), league.options().launch).hash();
  std::string bot = fmt::format("{}{}", stored_bot_prefix, hash.substr(0, hash_digits));
  if (const fs::path stored = located_in(league.folder(), bot); !fs::exists(stored)) {
    fs::rename(incoming, stored);
    if_refused.add(stored);
  }
  return bot;
}

Fixture entry_fixture(const League& league, const BotVersion& version) {
  const RunOptions& options = league.options();
  Fixture fixture{options.variants.all()[0], options.seed,
                  std::vector(league.player_counts()[0], league.game().bots()[0].name), 1,
                  options.launch};
  fixture.bots[0] = version.bot;
  fixture.seats[0].name = version.label();
  return located_in(league.folder(), fixture);
}

/// The stored copy's path means nothing to the bot's author, and is private to the league's staff.
std::string with_name_for_path(std::string text, const std::string& path, const std::string& name) {
  for (const std::string& form : {quote(path), path}) {
    for (std::size_t at = 0; (at = text.find(form, at)) != std::string::npos; at += name.size()) {
      text.replace(at, form.size(), name);
    }
  }
  return text;
}

}  // namespace

AddedVersion add_version(const League& league, const LeagueEntry& entry) {
  check_league_name("name", entry.name);
  if (entry.team) check_league_name("team", *entry.team);
  const Descriptor turn = wait_for_turn_to_add(league.folder());
  const std::vector<BotVersion> versions = league.versions();
  BotVersion last{entry.name, 0, entry.name};
  for (const BotVersion& version : versions) {
    if (version.name == entry.name) last = version;
  }

  Cleanup if_refused;
  AddedVersion added{
      {entry.name, last.number + 1, entry.team.value_or(last.team), entry.bot, std::time(nullptr)}};
  BotVersion& version = added.version;
  if (!find_built_in(league.game().bots(), entry.bot)) {
    version.bot = store_bot(league, entry, if_refused, added.warnings);
  }
  if (version.bot == last.bot) {
    if_refused.keep();
    last.team = version.team;
    const bool is_revived = entry.revives && !last.is_active();
    if (is_revived) last.state = BotVersion::State::active;
    league.save(last, is_revived && !entry.keeps_earlier);
    return {last, false};
  }
  if (versions.size() == max_league_versions) {
    throw InputError("the league has {} versions, which is the limit", max_league_versions);
  }

  const Fixture fixture = entry_fixture(league, version);
  if (is_stored_bot(version.bot)) if_refused.add(fixture.launch.class_files[0].precomp_folder);
  const auto for_author = [&](const std::string& text) {
    return with_name_for_path(text, fixture.bots[0], entry.name);
  };
  try {
    for (const std::string& warning : check_entry(league.game(), fixture)) {
      added.warnings.push_back(for_author(warning));
    }
  } catch (const FailedEntryCheck& failure) {
    // A file that the copy lacks is the likeliest cause.
    std::string reason = failure.what();
    for (const std::string& warning : added.warnings) reason += "; " + warning;
    throw FailedEntryCheck(for_author(reason), for_author(failure.last_stderr));
  } catch (const InputError& error) {
    throw InputError("{}", for_author(error.what()));
  }
  league.save(version, !entry.keeps_earlier);
  if_refused.keep();
  added.is_new = true;
  return added;
}

}  // namespace landgrab
