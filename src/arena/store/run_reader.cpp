#include "arena/store/run_reader.hpp"

#include <sys/stat.h>
#include <nlohmann/json.hpp>

#include "arena/store/launch_text.hpp"
#include "arena/store/schema.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "process/descriptor.hpp"

namespace landgrab {
namespace {

const std::string& existing_file(const std::string& path) {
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
    : database_(existing_file(path), Database::Access::read) {
  database_.execute("BEGIN");
  check_format();
  read_settings();
  read_tables(find_game(games, setting("game")));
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
  launch_ = launch_from([this](const std::string& flag) { return setting(flag); });
  for (Statement query(database_, "SELECT options FROM variants ORDER BY id"); query.step();) {
    variants_.push_back(game.options().set_known(parse_json_object(query.text(0))));
  }
  if (variants_.empty()) damaged("it has no variants");
  for (Statement query(database_, "SELECT label, bot FROM entrants ORDER BY id"); query.step();) {
    entrants_.push_back({query.text(0), query.text(1)});
  }
  find_.emplace(database_, "SELECT * FROM games WHERE number = ?");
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

std::optional<GameRow> RunReader::find(std::int64_t number) const {
  Statement& query = find_.value();
  if (!query.with(number).step()) return std::nullopt;
  const GameRow row = row_of(query);
  query.reset();
  return row;
}

void RunReader::for_each_game(const std::function<void(const GameRow&)>& visit) const {
  for (Statement query(database_, "SELECT * FROM games ORDER BY number"); query.step();) {
    visit(row_of(query));
  }
}

void RunReader::for_each_failure(
    GameRange numbers,
    const std::function<void(const GameRow&, int seat, const PlayerResult&)>& visit) const {
  Statement query(database_,
                  "SELECT * FROM troubles WHERE game >= ? AND game < ? ORDER BY game, seat");
  for (query.with(numbers.first, numbers.end); query.step();) {
    const auto row = find(query.integer(0));
    const std::int64_t seat = query.integer(1);
    if (!row || seat < 0 || seat >= players_) damaged("a failure belongs to no game");
    PlayerResult player;
    player.status = status_named(query.text(2));
    player.failed_turn = static_cast<int>(query.integer(3));
    player.detail = query.text(4);
    player.last_stderr = query.text(5);
    player.errors = static_cast<int>(query.integer(6));
    player.first_error = query.text(7);
    visit(*row, static_cast<int>(seat), player);
  }
}

std::vector<GameRange> RunReader::missing(GameRange numbers) const {
  std::vector<GameRange> gaps;
  std::int64_t next = numbers.first;
  Statement query(database_,
                  "SELECT number FROM games WHERE number >= ? AND number < ? ORDER BY number");
  for (query.with(numbers.first, numbers.end); query.step(); next = query.integer(0) + 1) {
    if (query.integer(0) > next) gaps.push_back({next, query.integer(0)});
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
  result.players.resize(players_);
  for_each_failure({number, number + 1},
                   [&](const GameRow& /*row*/, int seat, const PlayerResult& player) {
                     result.players[seat] = player;
                   });
  for (int seat = 0; seat < players_; ++seat) {
    result.players[seat].bot = entrants_[row->entrants[seat]].label;
    result.players[seat].think_mean_ms = row->mean_ms[seat];
    result.players[seat].think_max_ms = row->max_ms[seat];
  }
  result.set_scores(row->scores);
  return result;
}

Fixture RunReader::fixture(const Pairing& pairing) const {
  Fixture fixture{variants_[pairing.variant], pairing.seed, {}, 1, launch_};
  for (int seat = 0; seat < players_; ++seat) {
    fixture.bots.push_back(entrants_[pairing.entrants[seat]].bot);
  }
  return fixture;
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
  row.players = players_;
  for (int seat = 0, column = 8; seat < players_; ++seat, column += 4) {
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
