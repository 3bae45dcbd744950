#include "arena/store/run_reader.hpp"

#include <sys/stat.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <tuple>
#include <utility>

#include "arena/store/revisions.hpp"
#include "arena/store/schema.hpp"
#include "arena/store/stored_bots.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "match/external/launch_text.hpp"
#include "match/referee/custom_game.hpp"
#include "process/command.hpp"
#include "process/descriptor.hpp"

namespace landgrab {
namespace {

constexpr std::size_t rows_in_a_chunk = 1000;

std::string database_at(const std::string& path) {
  const std::filesystem::path league = std::filesystem::path(path) / league_database_name;
  if (std::error_code ignored; is_regular_file(league, ignored)) return league;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    const std::string reason = system_reason();
    throw InputError("cannot read {}: {}", quote(path), reason);
  }
  if (!S_ISREG(status.st_mode)) throw InputError("{} is not a file", quote(path));
  return path;
}

}  // namespace

RunReader::RunReader(Games games, const std::string& path)
    : database_(database_at(path), Database::Access::read), is_running_(database_.has_writer()) {
  database_.execute("BEGIN");
  check_format();
  read_settings();
  read_tables(custom::defined_game(games, setting("game"), [this](const std::string& flag) {
    return find_setting(flag).value_or("");
  }));
  if (database_.number("SELECT 1 FROM troubles WHERE game NOT IN (SELECT number FROM games)") !=
      0) {
    damaged("a failure belongs to no game");
  }
  unseen_ = missing({});
  database_.execute("COMMIT");
}

void RunReader::check_format() const {
  if (database_.number("PRAGMA application_id") != database_id) {
    throw InputError("{} is not a landgrab database", quote(path()));
  }
  if (const auto version = database_.number("PRAGMA user_version"); version > database_version) {
    throw InputError("{} has version {}, and this landgrab reads up to {}: upgrade it",
                     quote(path()), version, database_version);
  }
}

void RunReader::read_settings() {
  for (Statement query(database_, "SELECT name, value FROM settings"); query.step();) {
    settings_[query.text(0)] = query.text(1);
  }
}

void RunReader::read_tables(const AnyGame& game) {
  game_ = &game;
  game.check_player_count(number_setting("--players"));
  players_ = static_cast<int>(number_setting("--players"));
  const auto given = [this](const std::string& name) { return find_setting(name).value_or(""); };
  fewest_players_ = given("player counts").empty() ? players_ : game.info().min_players;
  launch_ = launch_from(given);
  if (!given("home").empty()) {
    home_ = (std::filesystem::absolute(path()).parent_path() / given("home")).lexically_normal();
  }
  for (const std::string& clock : split_command(given("--clock"))) {
    const std::size_t colon = clock.rfind(':');
    clocks_[clock.substr(0, colon)] = clock.substr(colon + 1);
  }
  for (Statement query(database_, "SELECT options FROM variants ORDER BY id"); query.step();) {
    variants_.push_back(game.options().set_known(parse_json_object(query.text(0))));
  }
  if (variants_.empty()) damaged("it has no variants");
  if (!given("--from").empty()) {
    for (Statement query(database_, "SELECT path FROM positions ORDER BY variant"); query.step();) {
      positions_.push_back({query.text(0), nullptr});
    }
    if (positions_.size() != variants_.size()) damaged("a variant has no position");
  }
  read_new_entrants();
  find_.emplace(database_, "SELECT * FROM games WHERE number = ?");
}

void RunReader::read_new_entrants() {
  Statement query(database_, "SELECT label, bot FROM entrants ORDER BY id LIMIT -1 OFFSET ?");
  for (query.with(std::ssize(entrants_)); query.step();) {
    entrants_.push_back({query.text(0), query.text(1)});
  }
}

std::optional<std::string> RunReader::find_setting(const std::string& name) const {
  const auto found = settings_.find(name);
  return found == settings_.end() ? std::nullopt : std::optional(found->second);
}

const std::string& RunReader::setting(const std::string& name) const {
  const auto found = settings_.find(name);
  if (found == settings_.end()) damaged(fmt::format("the setting {} is missing", name));
  return found->second;
}

std::int64_t RunReader::number_setting(const std::string& name) const {
  const auto number = parse_integer(setting(name));
  if (!number) damaged(fmt::format("the setting {} is not a number", name));
  return *number;
}

bool RunReader::has_paired_games() const {
  return !settings_.contains(std::string(seed_ignored_setting));
}

int RunReader::rules_revision(std::int64_t number) const {
  int latest = 1;
  for (auto row = settings_.lower_bound(std::string(rules_setting_prefix));
       row != settings_.end() && row->first.starts_with(rules_setting_prefix); ++row) {
    const auto revision = parse_integer(row->first.substr(rules_setting_prefix.size()));
    if (!revision || *revision > INT_MAX) damaged("a revision of the rules is not a number");
    if (number >= number_setting(row->first))
      latest = std::max(latest, static_cast<int>(*revision));
  }
  return latest;
}

std::string RunReader::position_name(int variant) const {
  return positions_.empty() ? "" : positions_[variant].path;
}

std::vector<BotFile> RunReader::bot_files() const {
  std::vector<BotFile> files;
  for (Statement query(database_, "SELECT bot, path, digest FROM files"); query.step();) {
    files.push_back({query.text(0), query.text(1), query.text(2)});
  }
  return files;
}

std::vector<EntrantWarning> RunReader::warnings() const {
  std::vector<EntrantWarning> found;
  if (!database_.has_table("warnings")) return found;
  Statement query(database_,
                  "SELECT * FROM warnings WHERE entrant >= 0 AND entrant < ?"
                  " ORDER BY entrant, first_game, text");
  for (query.with(std::ssize(entrants_)); query.step();) {
    found.push_back(
        {static_cast<int>(query.integer(0)), query.text(1), query.integer(2), query.integer(3)});
  }
  return found;
}

std::vector<EntrantTimes> RunReader::times() const {
  std::vector<EntrantTimes> found;
  if (!database_.has_table("times")) return found;
  Statement query(database_, "SELECT * FROM times WHERE entrant >= 0 AND entrant < ?");
  for (query.with(std::ssize(entrants_)); query.step();) {
    found.push_back({static_cast<int>(query.integer(0)), query.integer(1), query.real(2),
                     query.real(3), query.real(4), query.real(5), query.integer(6)});
  }
  return found;
}

bool RunReader::is_visible(std::int64_t number) const {
  const auto gap = std::ranges::upper_bound(unseen_, number, {}, &GameRange::end);
  return gap == unseen_.end() || number < gap->first;
}

std::int64_t RunReader::count() const {
  if (unseen_.empty()) return database_.number("SELECT count(*) FROM games");
  std::int64_t games = GameRange().end;
  for (const GameRange& gap : unseen_) games -= gap.end - gap.first;
  return games;
}

std::optional<GameRow> RunReader::find(std::int64_t number) const {
  Statement& query = find_.value();
  if (!is_visible(number) || !query.with(number).step()) return std::nullopt;
  const GameRow row = row_of(query);
  query.reset();
  return row;
}

/// `sql` selects rows from a range of game numbers, in order of that number, which is its first
/// column. A chunk ends between two games.
template <class Read, class Visit>
void RunReader::read_in_chunks(std::string_view sql, GameRange numbers, Read read,
                               Visit visit) const {
  if (!unseen_.empty()) numbers.end = std::min(numbers.end, unseen_.back().first);
  Statement query(database_, sql);
  std::vector<decltype(read(query))> chunk;
  for (bool has_more = true; has_more; chunk.clear()) {
    query.with(numbers.first, numbers.end);
    while ((has_more = query.step())) {
      const std::int64_t number = query.integer(0);
      if (std::exchange(numbers.first, number) != number && chunk.size() >= rows_in_a_chunk) break;
      if (is_visible(number)) chunk.push_back(read(query));
    }
    query.reset();
    for (const auto& row : chunk) visit(row);
  }
}

void RunReader::for_each_game(const std::function<void(const GameRow&)>& visit) const {
  read_in_chunks(
      "SELECT * FROM games WHERE number >= ? AND number < ? ORDER BY number", {},
      [this](const Statement& query) { return row_of(query); }, std::cref(visit));
}

void RunReader::for_each_game_by_variant(const std::function<void(const GameRow&)>& visit) const {
  if (variants_.size() == 1) return for_each_game(visit);
  for (Statement query(database_, "SELECT * FROM games ORDER BY variant, number"); query.step();) {
    if (is_visible(query.integer(0))) visit(row_of(query));
  }
}

void RunReader::for_each_failure(
    GameRange numbers,
    const std::function<void(const GameRow&, int seat, const PlayerResult&)>& visit) const {
  const auto read = [this](const Statement& query) {
    const auto row = find(query.integer(0));
    const std::int64_t seat = query.integer(1);
    if (!row || seat < 0 || seat >= row->players) damaged("a failure belongs to no game");
    PlayerResult player;
    player.status = status_named(query.text(2));
    (player.status == Status::ok ? player.first_error_turn : player.failed_turn) =
        static_cast<int>(query.integer(3));
    player.detail = query.text(4);
    player.last_stderr = query.text(5);
    player.errors = static_cast<int>(query.integer(6));
    player.first_error = query.text(7);
    return std::tuple(*row, static_cast<int>(seat), std::move(player));
  };
  read_in_chunks("SELECT * FROM troubles WHERE game >= ? AND game < ? ORDER BY game, seat", numbers,
                 read, [&](const auto& failure) { std::apply(visit, failure); });
}

void RunReader::for_each_setbacks(
    const std::function<void(const GameRow&, std::string_view)>& visit) const {
  if (!database_.has_table("setbacks")) return;
  constexpr int counts_column = 8 + 4 * max_seats;
  read_in_chunks(
      "SELECT games.*, counts FROM setbacks JOIN games ON number = game"
      " WHERE game >= ? AND game < ? ORDER BY game",
      {},
      [&](const Statement& query) { return std::pair(row_of(query), query.text(counts_column)); },
      [&](const auto& record) { visit(record.first, record.second); });
}

void RunReader::for_each_figure(
    const std::function<void(const GameRow&, int, const std::string&, double)>& visit) const {
  if (!database_.has_table("figures")) return;
  constexpr int seat_column = 8 + 4 * max_seats;
  const auto read = [this](const Statement& query) {
    const GameRow row = row_of(query);
    const std::int64_t seat = query.integer(seat_column);
    if (seat < 0 || seat >= row.players) damaged("a figure belongs to no seat");
    return std::tuple(row, static_cast<int>(seat), query.text(seat_column + 1),
                      query.real(seat_column + 2));
  };
  read_in_chunks(
      "SELECT games.*, seat, name, value FROM figures JOIN games ON number = game"
      " WHERE game >= ? AND game < ? ORDER BY game",
      {}, read, [&](const auto& figure) { std::apply(visit, figure); });
}

std::vector<GameRange> RunReader::missing(GameRange numbers) const {
  std::vector<GameRange> gaps;
  std::int64_t next = numbers.first;
  Statement query(database_,
                  "SELECT number FROM games WHERE number >= ? AND number < ? ORDER BY number");
  for (query.with(numbers.first, numbers.end); query.step();) {
    const std::int64_t number = query.integer(0);
    if (!is_visible(number)) continue;
    if (number > next) gaps.push_back({next, number});
    next = number + 1;
  }
  if (next < numbers.end) gaps.push_back({next, numbers.end});
  return gaps;
}

Result RunReader::result(std::int64_t number) const {
  const auto row = find(number);
  if (!row) throw InputError("{} has no game {}", quote(path()), number);
  Statement ending(database_, "SELECT ending FROM games WHERE number = ?");
  ending.with(number).step();
  Result result{std::string(game_->info().name), row->seed, row->turns, ending.text(0)};
  result.players.resize(row->players);
  for_each_failure({number, number + 1},
                   [&](const GameRow& /*row*/, int seat, const PlayerResult& player) {
                     result.players[seat] = player;
                   });
  for (int seat = 0; seat < row->players; ++seat) {
    result.players[seat].bot = entrants_[row->entrants[seat]].label;
    result.players[seat].think_mean_ms = row->mean_ms[seat];
    result.players[seat].think_max_ms = row->max_ms[seat];
  }
  result.set_scores(row->scores);
  return result;
}

Fixture RunReader::fixture(const Pairing& pairing) const {
  return located_in(home_, portable_fixture(pairing));
}

Fixture RunReader::portable_fixture(const Pairing& pairing) const {
  Fixture fixture{variants_[pairing.variant], pairing.seed, {}, 1, launch_};
  fixture.position = board_of(pairing.variant);
  for (int seat = 0; seat < players_ && pairing.entrants[seat] != nobody; ++seat) {
    const Entrant& entrant = entrants_[pairing.entrants[seat]];
    fixture.bots.push_back(entrant.bot);
    if (entrant.has_name()) fixture.seats[seat].name = entrant.label;
    if (const auto clock = clocks_.find(entrant.label); clock != clocks_.end()) {
      fixture.seats[seat].clock = clock->second;
    }
  }
  if (!fixture.bots.empty()) restore_rules(game_->info(), rules_revision(pairing.number), fixture);
  return fixture;
}

std::shared_ptr<const Json> RunReader::board_of(int variant) const {
  if (positions_.empty()) return nullptr;
  if (positions_[variant].board) return positions_[variant].board;
  Statement query(database_, "SELECT board FROM positions WHERE variant = ?");
  if (!query.with(variant).step()) damaged("a variant has no position");
  return std::make_shared<Json>(parse_json_object(query.text(0)));
}

std::string RunReader::replay_path(std::int64_t number) const {
  return fmt::format("{}/{}.jsonl.gz", replay_folder(), number);
}

GameRow RunReader::row_of(const Statement& query) const {
  GameRow row;
  row.number = query.integer(0);
  const auto index = [&](int column, std::size_t size) {
    const std::int64_t value = query.integer(column);
    if (value < 0 || std::cmp_greater_equal(value, size)) {
      damaged(fmt::format("game {} has an unknown entrant or variant", row.number));
    }
    return static_cast<int>(value);
  };
  row.block = query.integer(1);
  row.variant = index(2, variants_.size());
  row.seed = query.integer(3);
  row.turns = static_cast<int>(query.integer(4));
  row.fingerprint = query.integer(6);
  row.has_replay = query.integer(7) != 0;
  for (int column = 8; row.players < players_; column += 4) {
    if (row.players >= fewest_players_ && query.is_null(column)) break;
    const int seat = row.players++;
    row.entrants[seat] = index(column, entrants_.size());
    row.scores[seat] = query.integer(column + 1);
    row.mean_ms[seat] = query.real(column + 2);
    row.max_ms[seat] = query.real(column + 3);
  }
  return row;
}

void RunReader::damaged(std::string_view how) const {
  throw InputError("{} is damaged: {}", quote(path()), how);
}

}  // namespace landgrab
