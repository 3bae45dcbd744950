#include "league/league.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>
#include <filesystem>
#include <utility>

#include "arena/store/schema.hpp"
#include "arena/store/stored_bots.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "match/external/launch_text.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view league_tables = R"(
CREATE TABLE versions (
  entrant INTEGER PRIMARY KEY REFERENCES entrants, name TEXT NOT NULL, version INTEGER NOT NULL,
  team TEXT NOT NULL, added INTEGER NOT NULL, state TEXT NOT NULL, anchor INTEGER NOT NULL,
  UNIQUE (name, version));
CREATE TABLE submissions (
  file TEXT PRIMARY KEY, stamp TEXT NOT NULL, name TEXT NOT NULL, time INTEGER NOT NULL,
  refusal TEXT NOT NULL);
)";

/// In the order of BotVersion::State.
constexpr std::array<std::string_view, 3> state_names{"active", "replaced", "retired"};
constexpr std::size_t max_name_bytes = 64;

std::string database_in(const std::string& folder) {
  return fs::path(folder) / league_database_name;
}

template <class Write>
void write_league(const std::string& path, const Write& write) {
  const Database database(path, Database::Access::write);
  Statement commit(database, "COMMIT");
  database.execute("BEGIN IMMEDIATE");
  commit_after(database, commit, [&] { write(database); });
}

std::map<std::string, std::string> league_settings(const std::string& folder) {
  if (!is_league(folder)) {
    throw InputError("{} is not a league: `landgrab league create` makes one", quote(folder));
  }
  const Database database(database_in(folder), Database::Access::read);
  std::map<std::string, std::string> settings;
  for (Statement query(database, "SELECT name, value FROM settings"); query.step();) {
    settings[query.text(0)] = query.text(1);
  }
  const auto version = parse_integer(settings["league"]);
  if (!version) throw InputError("{} is not a league's database", quote(database.path()));
  if (*version > league_format_version) {
    throw InputError("the league {} has version {}, and this landgrab reads up to {}: upgrade it",
                     quote(folder), *version, league_format_version);
  }
  return settings;
}

/// A league is used from many working folders.
void make_paths_absolute(LaunchOptions& launch) {
  if (launch.python.find('/') != std::string::npos) launch.python = fs::absolute(launch.python);
  for (std::string& path : launch.sandbox_reads) {
    if (!fs::exists(path)) throw InputError("--sandbox-read: there is no {}", quote(path));
    path = fs::absolute(path);
  }
}

}  // namespace

bool is_league(const std::string& folder) {
  std::error_code ignored;
  return !folder.empty() && fs::is_regular_file(database_in(folder), ignored);
}

void check_league_name(std::string_view what, const std::string& name) {
  const auto is_letter = [](unsigned char byte) { return byte >= 0x80 || std::isalnum(byte) != 0; };
  const auto is_allowed = [&](char byte) {
    return is_letter(byte) || std::string_view(" _.-+").find(byte) != std::string_view::npos;
  };
  if (name.empty() || name.size() > max_name_bytes || !is_letter(name[0]) || name.ends_with(' ') ||
      !std::ranges::all_of(name, is_allowed) || printable(name) != name) {
    throw InputError(
        "the {} {} is not allowed: begin with a letter or digit, and use at most {} of those, "
        "spaces and _ . - +",
        what, quote(name), max_name_bytes);
  }
}

void League::create(const std::string& folder, RunOptions options,
                    const std::map<std::string, std::string>& listed,
                    std::vector<int> player_counts) {
  std::ranges::sort(player_counts);
  for (const int players : player_counts) {
    if (std::ranges::count(player_counts, players) > 1) {
      throw InputError("--players lists {} twice", players);
    }
  }
  options.variants = Variants(*options.game, listed);
  for (const int players : player_counts) {
    options.players = players;
    checked_entrants(options, spec());
  }
  make_paths_absolute(options.launch);
  if (is_league(folder)) throw InputError("{} is a league already", quote(folder));
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw InputError("{} exists, and is not an empty folder", quote(folder));
  }
  for (const char* part : {"bots", "precomp"}) {
    if (!folder.empty()) fs::create_directories(fs::path(folder) / part, error);
    if (error || folder.empty()) {
      throw InputError("cannot make the folder {}: {}", quote(folder), error.message());
    }
  }

  options.home = folder;
  options.path = database_in(folder) + ".part";
  std::vector<std::string> names;
  names.reserve(listed.size());
  for (const auto& [name, list] : listed) names.push_back(name);
  RunSpec own = spec();
  own.terms = {{"league", std::to_string(league_format_version)},
               {"player counts", fmt::format("{}", fmt::join(player_counts, ","))},
               {"listed options", fmt::format("{}", fmt::join(names, ","))},
               {"replays", std::to_string(static_cast<int>(options.replays))}};
  {
    const Store store(options.path, *options.game, run_settings(options, own),
                      options.variants.all(), BotFiles(*options.game, {}));
  }
  write_league(options.path,
               [](const Database& database) { database.execute(std::string(league_tables)); });
  fs::rename(options.path, database_in(folder));
}

League::League(Games games, const std::string& folder)
    : League(games, folder, league_settings(folder)) {}

League::League(Games games, const std::string& folder, std::map<std::string, std::string> settings)
    : options_(find_game(games, settings["game"])) {
  const GameInfo& info = game().info();
  const auto number = [](const char* name, std::string_view text, int low, int high) {
    return static_cast<int>(Parameter::integer(name, low, low, high, "").parse(text));
  };
  for (const std::string_view count : split(settings["player counts"], ',')) {
    player_counts_.push_back(number("its players", count, info.min_players, info.max_players));
  }
  for (const std::string_view name : split(settings["listed options"], ',')) {
    if (!name.empty()) listed_[std::string(name)] = settings[fmt::format("--{}", name)];
  }
  options_.variants = Variants(game(), listed_);
  options_.players = player_counts_.back();
  options_.seed = parse_integer(settings["--seed"]).value_or(0);
  options_.launch = launch_from([&](const std::string& flag) { return settings[flag]; });
  options_.replays = static_cast<Replays>(number("its replays", settings["replays"], 0, 2));
  options_.home = fs::canonical(folder);
  options_.path = database_in(folder);
}

std::vector<BotVersion> League::versions() const {
  const Database database(options_.path, Database::Access::read);
  std::vector<BotVersion> versions;
  std::map<std::string, int> latest;
  Statement query(database,
                  "SELECT versions.*, bot FROM versions JOIN entrants ON id = entrant ORDER BY id");
  for (int entrant = 0; query.step(); ++entrant) {
    const auto* state = std::ranges::find(state_names, query.text(5));
    if (query.integer(0) != entrant || entrant >= max_league_versions ||
        state == state_names.end()) {
      throw InputError("{} is damaged: version {} is invalid", quote(options_.path), entrant);
    }
    BotVersion version{
        query.text(1),        static_cast<int>(query.integer(2)),
        query.text(3),        query.text(7),
        query.integer(4),     static_cast<BotVersion::State>(state - state_names.begin()),
        query.integer(6) != 0};
    check_league_name("name", version.name);
    check_league_name("team", version.team);
    version.parent = std::exchange(latest.try_emplace(version.name, nobody).first->second, entrant);
    versions.push_back(std::move(version));
  }
  return versions;
}

std::vector<BotVersion> League::find(const std::string& text) const {
  std::vector<BotVersion> found = versions();
  std::erase_if(found, [&](const BotVersion& version) {
    return version.name != text && version.label() != text;
  });
  if (found.empty()) {
    throw InputError("the league has no {}: `landgrab league show --all` lists its versions",
                     quote(text));
  }
  return found;
}

void League::save(const BotVersion& version, bool replaces) const {
  write_league(options_.path, [&](const Database& database) {
    if (replaces) {
      Statement(database,
                "UPDATE versions SET state = 'replaced' WHERE name = ? AND state = 'active'")
          .with(version.name)
          .step();
    }
    Statement(database, "INSERT OR IGNORE INTO entrants SELECT count(*), ?, ? FROM entrants")
        .with(version.label(), version.bot)
        .step();
    Statement(database,
              "INSERT INTO versions SELECT id, ?2, ?3, ?4, ?5, ?6, 0 FROM entrants WHERE label = ?1"
              " ON CONFLICT (entrant) DO UPDATE SET team = ?4, state = ?6")
        .with(version.label(), version.name, version.number, version.team, version.added)
        .then(state_names.at(static_cast<std::size_t>(version.state)))
        .step();
  });
}

std::vector<BotVersion> League::retire(const std::string& text) const {
  std::vector<BotVersion> named = find(text);
  write_league(options_.path, [&](const Database& database) {
    Statement update(database,
                     "UPDATE versions SET state = 'retired' WHERE name = ? AND version = ?");
    for (const BotVersion& version : named) update.with(version.name, version.number).step();
  });
  std::erase_if(named, [](const BotVersion& version) { return !version.is_active(); });
  return named;
}

void League::choose_anchors() const {
  write_league(options_.path, [](const Database& database) {
    database.execute(
        "UPDATE versions SET anchor = (state = 'active') WHERE NOT EXISTS (SELECT 1 FROM games)");
  });
}

std::map<std::string, std::string> League::submission_stamps() const {
  const Database database(options_.path, Database::Access::read);
  std::map<std::string, std::string> stamps;
  for (Statement query(database, "SELECT file, stamp FROM submissions"); query.step();) {
    stamps[query.text(0)] = query.text(1);
  }
  return stamps;
}

void League::note_submission(const std::string& file, const std::string& stamp,
                             const std::string& name, const std::string& refusal) const {
  write_league(options_.path, [&](const Database& database) {
    Statement(database, "UPDATE submissions SET refusal = '' WHERE name = ?").with(name).step();
    Statement(database, "INSERT OR REPLACE INTO submissions VALUES (?, ?, ?, ?, ?)")
        .with(file, stamp, name, std::int64_t{std::time(nullptr)}, refusal)
        .step();
  });
}

std::vector<LeagueRefusal> League::refusals() const {
  const Database database(options_.path, Database::Access::read);
  std::vector<LeagueRefusal> refusals;
  Statement query(database,
                  "SELECT name, time, refusal FROM submissions WHERE refusal != '' AND NOT EXISTS"
                  " (SELECT 1 FROM versions WHERE name = submissions.name AND added > time)"
                  " ORDER BY name");
  while (query.step()) refusals.push_back({query.text(0), query.integer(1), query.text(2)});
  return refusals;
}

std::optional<Entrant> find_league_bot(Games games, const std::string& text) {
  const fs::path path(text);
  std::error_code ignored;
  if (!is_league(path.parent_path()) || fs::exists(path, ignored)) return std::nullopt;
  const League league(games, path.parent_path());
  const BotVersion version = league.find(path.filename()).back();
  return Entrant{version.label(), located_in(path.parent_path(), version.bot)};
}

}  // namespace landgrab
