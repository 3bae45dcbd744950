#include "league/league.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "arena/store/revisions.hpp"
#include "arena/store/schema.hpp"
#include "arena/store/stored_bots.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/temporary_folder.hpp"
#include "league/names.hpp"
#include "league/runtime.hpp"
#include "match/external/launch_text.hpp"
#include "match/referee/custom_game.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

/// In the order of BotVersion::State.
constexpr std::array<std::string_view, 3> state_names{"active", "replaced", "retired"};

std::string database_in(const std::string& folder) {
  return fs::path(folder) / league_database_name;
}

void make_private(const std::string& folder) {
  std::error_code ignored;  // Another user may own it, and share it on purpose.
  fs::permissions(folder, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                  ignored);
}

/// The path of a database that has the league's tables in the present format.
std::shared_ptr<const std::string> migrated_tables(const std::string& folder) {
  if (!is_league(folder)) {
    throw InputError("{} is not a league: `landgrab league create` makes one", quote(folder));
  }
  const std::string path = database_in(folder);
  const auto format = parse_integer(read_settings({path, Database::Access::read})["league"]);
  if (format < 1) throw InputError("{} is not a league's database", quote(path));
  if (format > league_format_version) {
    throw InputError("the league {} has version {}, and this landgrab reads up to {}: upgrade it",
                     quote(folder), *format, league_format_version);
  }
  if (format == league_format_version) return std::make_shared<std::string>(path);
  if (access(path.c_str(), W_OK) == 0 && access(folder.c_str(), W_OK) == 0) {
    make_private(folder);
    write_league(path, migrate_league);
    return std::make_shared<std::string>(path);
  }
  std::shared_ptr<const std::string> copy(new std::string(database_in(make_temporary_folder())),
                                          [](const std::string* file) {
                                            std::error_code ignored;
                                            fs::remove_all(fs::path(*file).parent_path(), ignored);
                                            delete file;
                                          });
  for (const char* suffix : {"", "-wal"}) {
    if (!fs::exists(path + suffix)) continue;
    fs::copy_file(path + suffix, *copy + suffix);
    fs::permissions(*copy + suffix, fs::perms::owner_write, fs::perm_options::add);
  }
  write_league(*copy, migrate_league);
  return copy;
}

RunOptions options_for(const AnyGame& game, const LeagueSettings& settings,
                       const std::string& folder) {
  RunOptions options(game);
  options.variants = Variants(game, settings.listed);
  options.players = settings.player_counts.back();
  options.seed = settings.seed;
  options.launch = settings.launch;
  options.replays = settings.replays;
  options.home = folder;
  options.path = database_in(folder);
  return options;
}

/// Throws InputError. A league is used from many working folders, so its paths become absolute.
void complete_settings(const AnyGame& game, LeagueSettings& settings) {
  std::ranges::sort(settings.player_counts);
  RunOptions options = options_for(game, settings, "");
  for (const int players : settings.player_counts) {
    if (std::ranges::count(settings.player_counts, players) > 1) {
      throw InputError("--players lists {} twice", players);
    }
    options.players = players;
    checked_entrants(options, League::spec());
  }
  LaunchOptions& launch = settings.launch;
  if (launch.python.find('/') != std::string::npos) launch.python = fs::absolute(launch.python);
  for (std::string& path : launch.sandbox_reads) {
    if (!fs::exists(path)) throw InputError("--sandbox-read: there is no {}", quote(path));
    path = fs::absolute(path);
  }
  if (launch.python.empty()) launch.python = usual_interpreter(game.info());
  check_packages(launch, settings.packages);
}

std::vector<RunSetting> rows_for(const RunOptions& options, const LeagueSettings& settings) {
  std::vector<std::string> names;
  for (const auto& [name, list] : settings.listed) names.push_back(name);
  RunSpec spec = League::spec();
  spec.terms = {{"league", std::to_string(league_format_version)},
                {"player counts", fmt::format("{}", fmt::join(settings.player_counts, ","))},
                {"listed options", fmt::format("{}", fmt::join(names, ","))},
                {"replays", std::to_string(static_cast<int>(settings.replays))},
                {"team mb", std::to_string(settings.team_mb)},
                {"packages", fmt::format("{}", fmt::join(settings.packages, "\n"))}};
  return run_settings(options, spec);
}

/// Copies the database to earlier/N.db, and links its replays there. Until the league's own games
/// are deleted, a kill leaves only a copy that the next call replaces.
std::string copy_games_aside(const League& league, std::int64_t number) {
  const fs::path folder = fs::path(league.folder()) / "earlier";
  std::string path = folder / fmt::format("{}.db", number);
  const fs::path replays = path + ".replays";
  fs::remove(path);
  fs::remove_all(replays);
  fs::create_directories(replays);
  Statement(Database(league.options().path, Database::Access::write), "VACUUM INTO ?")
      .with(path)
      .step();
  write_league(path, [](const Database& copy) { write_setting(copy, "home", ".."); });
  std::error_code absent;
  for (const auto& replay : fs::directory_iterator(league.options().path + ".replays", absent)) {
    fs::copy_file(replay, replays / replay.path().filename());
  }
  fs::remove_all(fs::path(league.folder()) / "replayed");
  return path;
}

void forget_games(const Database& database, const Variants& variants) {
  for (const char* table :
       {"troubles", "setbacks", "figures", "warnings", "times", "games", "variants"}) {
    if (database.has_table(table)) database.execute(fmt::format("DELETE FROM {}", table));
  }
  Statement(database, "UPDATE settings SET value = '0' WHERE instr(name, ?) = 1")
      .with(rules_setting_prefix)
      .step();
  database.execute("DELETE FROM settings WHERE name = 'seconds a game'");
  Statement add(database, "INSERT INTO variants VALUES (?, ?)");
  for (int id = 0; const Settings& variant : variants.all()) {
    add.with(id++, to_line(variant.to_json())).step();
  }
}

Entrant playable(const League& league, const std::string& folder, const BotVersion& version) {
  if (is_outdated(league.game(), version)) {
    throw InputError("{} is the built-in bot {} of an earlier release, and can no longer play",
                     quote(version.label()), quote(version.bot));
  }
  return {version.label(), located_in(folder, version.bot)};
}

}  // namespace

bool is_league(const std::string& folder) {
  std::error_code ignored;
  return !folder.empty() && fs::is_regular_file(database_in(folder), ignored);
}

void League::create(const std::string& folder, const AnyGame& game, LeagueSettings settings) {
  settings.listed = Variants::with_defaults(settings.listed, game.info().variety);
  complete_settings(game, settings);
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
  make_private(folder);

  const RunOptions options = options_for(game, settings, folder);
  const std::string unfinished = options.path + ".part";
  {
    const Store store(unfinished, game, rows_for(options, settings), options.variants.all(),
                      BotFiles(game, {}));
  }
  write_league(unfinished, [&](const Database& database) {
    create_league_tables(database);
    log_change(database, "create", game.info().title);
  });
  fs::rename(unfinished, options.path);
}

League::League(Games games, const std::string& folder)
    : League(games, folder, migrated_tables(folder)) {}

League::League(Games games, const std::string& folder,
               const std::shared_ptr<const std::string>& tables_path)
    : League(games, folder, tables_path, read_settings({*tables_path, Database::Access::read})) {}

League::League(Games games, const std::string& folder,
               std::shared_ptr<const std::string> tables_path, SettingRows rows)
    : games_(games.begin(), games.end()),
      tables_path_(std::move(tables_path)),
      options_(custom::defined_game(games, rows["game"],
                                    [&](const std::string& flag) { return rows[flag]; })) {
  const GameInfo& info = game().info();
  const auto number = [](const char* name, std::string_view text, int low, int high) {
    return static_cast<int>(Parameter::integer(name, low, low, high, "").parse(text));
  };
  for (const std::string_view count : split(rows["player counts"], ',')) {
    settings_.player_counts.push_back(
        number("its players", count, info.min_players, info.max_players));
  }
  for (const std::string_view name : split(rows["listed options"], ',')) {
    if (!name.empty()) settings_.listed[std::string(name)] = rows[fmt::format("--{}", name)];
  }
  for (const std::string_view name : split(rows["packages"], '\n')) {
    if (!name.empty()) settings_.packages.emplace_back(name);
  }
  settings_.team_mb = static_cast<int>(parse_integer(rows["team mb"]).value_or(settings_.team_mb));
  settings_.seed = parse_integer(rows["--seed"]).value_or(0);
  settings_.launch = launch_from([&](const std::string& flag) { return rows[flag]; });
  settings_.replays = static_cast<Replays>(number("its replays", rows["replays"], 0, 2));
  options_ = options_for(game(), settings_, folder);
  options_.home = fs::canonical(folder);
}

League League::reopened() const { return {games_, fs::path(options_.path).parent_path()}; }

std::optional<std::string> League::change_settings(LeagueSettings settings,
                                                   std::string_view why) const {
  complete_settings(game(), settings);
  const RunOptions options = options_for(game(), settings, folder());
  SettingRows before;
  for (const RunSetting& row : rows_for(options_for(game(), settings_, folder()), settings_)) {
    before[row.name] = row.value;
  }
  std::vector<RunSetting> changed = rows_for(options, settings);
  std::erase_if(changed, [&](const RunSetting& row) { return before[row.name] == row.value; });
  const bool compares = std::ranges::includes(settings.player_counts, settings_.player_counts) &&
                        std::ranges::all_of(changed, keeps_games_comparable, &RunSetting::name);
  std::optional<std::string> aside;
  const auto number = read().number("SELECT count(*) + 1 FROM log WHERE action = 'set apart'");
  const auto games = read().number("SELECT count(*) FROM games");
  if (!compares && games > 0) aside = copy_games_aside(*this, number);

  write([&](const Database& database) {
    if (!compares) forget_games(database, options.variants);
    const auto shown = [](const RunSetting& row) -> std::string {
      constexpr std::array kept{"none", "failures", "all"};
      if (row.name == "replays") return kept.at(std::stoul(row.value));
      return row.value.empty() ? "none"
                               : fmt::format("{}", fmt::join(split(row.value, '\n'), ", "));
    };
    for (const RunSetting& row : changed) {
      write_setting(database, row.name, row.value);
      if (row.name == "listed options" || row.name == "--players") continue;
      log_change(database, "set",
                 fmt::format("{} from {} to {}", row.name, shown({row.name, before[row.name]}),
                             shown(row)),
                 why);
    }
    if (!aside) return;
    log_change(database, "set apart",
               fmt::format("{}, in earlier/{}.db", counted(games, "game"), number), why);
  });
  if (aside) fs::remove_all(options_.path + ".replays");
  return aside;
}

std::vector<BotVersion> League::versions() const {
  const Database database = read();
  std::vector<BotVersion> versions;
  std::map<std::string, int> latest;
  Statement query(database,
                  "SELECT versions.*, bot, note, reference, coalesce(revision, 1), runtime,"
                  " retired, team IN voided FROM versions JOIN entrants ON id = versions.entrant"
                  " LEFT JOIN version_details USING (entrant) ORDER BY id");
  for (int entrant = 0; query.step(); ++entrant) {
    const auto* state = std::ranges::find(state_names, query.text(5));
    if (query.integer(0) != entrant || entrant >= max_league_versions ||
        state == state_names.end()) {
      throw InputError("{} is damaged: version {} is invalid", quote(options_.path), entrant);
    }
    BotVersion& version = versions.emplace_back();
    version.entrant = entrant;
    checked_name("name", version.name = query.text(1));
    version.number = static_cast<int>(query.integer(2));
    checked_name("team", version.team = query.text(3));
    version.added = query.integer(4);
    version.state = static_cast<BotVersion::State>(state - state_names.begin());
    version.is_anchor = query.integer(6) != 0;
    version.bot = query.text(7);
    version.note = query.text(8);
    version.is_reference = query.integer(9) != 0;
    version.revision = static_cast<int>(query.integer(10));
    version.runtime = query.text(11);
    version.retired = query.integer(12);
    version.is_void = query.integer(13) != 0;
    version.parent = std::exchange(latest.try_emplace(version.name, nobody).first->second, entrant);
  }
  return versions;
}

std::vector<BotVersion> League::find(const std::string& text) const {
  std::vector<BotVersion> found = versions();
  std::vector<std::string> known;
  for (const BotVersion& version : found)
    known.insert(known.end(), {version.name, version.label()});
  const auto name = spelling_among(known, text);
  if (!name) {
    throw InputError("the league has no {}: `landgrab league show --all` lists its versions",
                     quote(text));
  }
  std::erase_if(found, [&](const BotVersion& version) {
    return version.name != name && version.label() != name;
  });
  return found;
}

std::vector<BotVersion> League::retire(const std::string& text, std::string_view why) const {
  std::vector<BotVersion> named = find(text);
  std::erase_if(
      named, [](const BotVersion& version) { return version.state == BotVersion::State::retired; });
  if (named.empty()) return named;
  write([&](const Database& database) {
    for (BotVersion version : named) {
      version.state = BotVersion::State::retired;
      version.retired = time_now();
      save_version(database, version, false);
    }
    log_change(database, "retire", text, why);
  });
  std::erase_if(named, [](const BotVersion& version) { return !version.is_active(); });
  return named;
}

void League::choose_anchors() const {
  write([](const Database& database) {
    database.execute(
        "UPDATE versions SET anchor = (state = 'active') WHERE NOT EXISTS (SELECT 1 FROM games)");
  });
}

std::vector<std::string> League::teams() const {
  const Database database = read();
  std::vector<std::string> teams;
  Statement query(database, "SELECT team FROM versions UNION SELECT team FROM students ORDER BY 1");
  while (query.step()) checked_name("team", teams.emplace_back(query.text(0)));
  return teams;
}

bool League::is_void(const std::string& team) const {
  return Statement(read(), "SELECT 1 FROM voided WHERE team = ?").with(team).step();
}

std::vector<LeagueRefusal> League::refusals() const {
  const Database database = read();
  std::vector<LeagueRefusal> refusals;
  Statement query(database,
                  "SELECT name, time, detail FROM submissions AS own WHERE outcome = 'refused'"
                  " AND NOT EXISTS (SELECT 1 FROM submissions"
                  "   WHERE name = own.name AND (time, id) > (own.time, own.id))"
                  " AND NOT EXISTS (SELECT 1 FROM versions WHERE name = own.name AND added > time)"
                  " ORDER BY name");
  while (query.step()) refusals.push_back({query.text(0), query.integer(1), query.text(2)});
  return refusals;
}

int save_version(const Database& database, const BotVersion& version, bool replaces) {
  if (replaces) {
    Statement(database,
              "UPDATE versions SET state = 'replaced' WHERE name = ? AND state = 'active'")
        .with(version.name)
        .step();
  }
  Statement(database, "INSERT OR IGNORE INTO entrants SELECT count(*), ?, ? FROM entrants")
      .with(version.label(), version.bot)
      .step();
  Statement find(database, "SELECT id FROM entrants WHERE label = ?");
  find.with(version.label()).step();
  const auto entrant = static_cast<int>(find.integer(0));
  Statement(database,
            "INSERT INTO versions VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0)"
            " ON CONFLICT (entrant) DO UPDATE SET team = ?4, state = ?6")
      .with(entrant, version.name, version.number, version.team, version.added)
      .then(state_names.at(static_cast<std::size_t>(version.state)))
      .step();
  Statement(database, "INSERT OR REPLACE INTO version_details VALUES (?, ?, ?, ?, ?, ?)")
      .with(entrant, version.note, version.is_reference ? 1 : 0, version.revision)
      .then(version.runtime, version.retired)
      .step();
  return entrant;
}

std::optional<std::string> spelling_among(const std::vector<std::string>& known,
                                          std::string_view name) {
  auto found = std::ranges::find(known, name);
  if (found == known.end()) found = std::ranges::find(known, name_key(name), name_key);
  return found == known.end() ? std::nullopt : std::optional(*found);
}

bool keeps_games_comparable(std::string_view setting) {
  constexpr std::array<std::string_view, 7> harmless{
      "--players",      "--seed",         "--python",           "--sandbox",
      "--sandbox-read", "--exit-seconds", "--core-wait-seconds"};
  return !setting.starts_with("--") || std::ranges::count(harmless, setting) > 0;
}

std::string version_precomp(const std::string& folder, const BotVersion& version) {
  Fixture fixture{{}, 0, {version.bot}};
  fixture.seats[0].name = version.label();
  return located_in(folder, fixture).launch.class_files[0].precomp_folder;
}

bool is_outdated(const AnyGame& game, const BotVersion& version) {
  return bot_revision(game, version.bot).value_or(version.revision) != version.revision;
}

std::optional<Entrant> find_league_bot(Games games, const std::string& text) {
  const fs::path path(text);
  std::error_code ignored;
  if (!is_league(path.parent_path()) || fs::exists(path, ignored)) return std::nullopt;
  const League league(games, path.parent_path());
  const BotVersion version = league.find(path.filename()).back();
  // A name alone stands for the bot as it is today, even before a run has noticed its change.
  if (text.find('@', text.rfind('/')) == std::string::npos && is_outdated(league.game(), version)) {
    return Entrant{version.name, version.bot};
  }
  return playable(league, path.parent_path(), version);
}

std::vector<Entrant> league_field(Games games, const std::string& folder) {
  const League league(games, folder);
  std::vector<Entrant> field;
  for (const BotVersion& version : league.versions()) {
    if (!version.is_active()) continue;
    field.push_back({is_outdated(league.game(), version) ? version.name : version.label(),
                     located_in(folder, version.bot)});
  }
  if (field.empty()) throw InputError("the league {} has no active version", quote(folder));
  return field;
}

}  // namespace landgrab
