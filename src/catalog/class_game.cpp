#include "catalog/class_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "catalog/catalog.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/worker_pool.hpp"
#include "io/atomic_file.hpp"
#include "io/temporary_folder.hpp"
#include "process/descriptor.hpp"
#include "replay/replay_writer.hpp"
#include "show/page/page.hpp"
#include "show/text/result_text.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

struct Entrant {
  std::string bot;
  /// As in "Group 3", which also names its precomp folder. Empty for a bot from elsewhere.
  std::string group;
  /// As in "Group 3.2", for the second seat of one group.
  std::string name;
};

Entrant entrant_for(const std::string& player) {
  const bool is_default = equal_ignoring_case(player, "d");
  if (!is_default && !parse_integer(player)) return {player, "", player};
  const std::string file =
      fmt::format("players/{}_player.py", is_default ? "default" : "g" + player);
  if (!fs::exists(file)) {
    throw InputError(
        "there is no {} here{}", file,
        fs::exists("players") ? "" : ": run coms4444 in a checkout of the class's repository");
  }
  const std::string group = is_default ? "Default Player" : "Group " + player;
  return {file, group, group};
}

PerSeat<Entrant> entrants_for(const PerSeat<std::string>& players) {
  PerSeat<Entrant> entrants;
  std::ranges::transform(players, entrants.begin(), entrant_for);
  for (auto* entrant = entrants.begin(); entrant != entrants.end(); ++entrant) {
    if (std::ranges::count(entrants, entrant->bot, &Entrant::bot) == 1) continue;
    const auto number =
        std::ranges::count(entrants.begin(), entrant + 1, entrant->bot, &Entrant::bot);
    entrant->name += fmt::format(".{}", number);
  }
  return entrants;
}

std::ofstream create_log(const fs::path& path) {
  check_may_replace(path, FileKind::text);
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  std::ofstream file(path);
  if (!file) throw InputError("cannot write {}: {}", quote(path.string()), system_reason());
  return file;
}

class ProgressPrinter final : public Spectator {
 public:
  explicit ProgressPrinter(const ClassGame::Print& out) : out_(out) {}

  void turn_played(const PublicState& /*state*/, int day,
                   std::span<const Answer> answers) override {
    std::string text;
    for (const Answer& answer : answers) {
      for (const std::string_view line : split(answer.notes.log, '\n')) {
        if (!line.empty()) text += printable(line) + '\n';
      }
    }
    out_(text + fmt::format("Day {} complete\n", day));
  }

  void finished(const PublicState& state, const Result& /*result*/) override {
    last_cells_ = state.board().cells;
  }

  std::string summary(const PerSeat<Entrant>& entrants, const Result& result) const {
    PerSeat<std::string> names;
    PerSeat<Score> totals{};
    PerSeat<int> timeouts{};
    for (int seat = 0; seat < max_seats; ++seat) {
      const PlayerResult& player = result.players[seat];
      names[seat] = quote(entrants[seat].name);
      totals[seat] = player.score;
      timeouts[seat] = player.status == Status::timeout ? player.failed_turn : 0;
    }
    return fmt::format(
        "\nDay {} - End of Day\n\nPlayers - [{}]\nDay Score - [{}]\nTotal Score - [{}]\n"
        "Timeout - [{}]\n\nTime Elapsed - {}s\n",
        result.turns, fmt::join(names, ", "), fmt::join(last_cells_, ", "), fmt::join(totals, ", "),
        fmt::join(timeouts, ", "),
        in_milliseconds(std::chrono::steady_clock::now() - start_) / 1000);
  }

 private:
  const ClassGame::Print& out_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  PerSeat<int> last_cells_{};
};

}  // namespace

std::string ClassGame::play(const Print& out, const Print& warn) const {
  ProgressPrinter printer(out);
  const AnyGame& game = game_named("voronoi");
  const PerSeat<Entrant> entrants = entrants_for(players);
  Fixture fixture{game.options(), seed, {}, available_cores(), launch};
  fixture.options.set_list(fmt::format("rules=2022,days={},spawn={}", last, spawn));
  if (!timeouts) {
    fixture.options.set("time-bank", "1e9");
    fixture.launch.start_seconds = launch.start_seconds.value_or(1e6);
  }
  for (int seat = 0; seat < max_seats; ++seat) {
    fixture.bots.push_back(entrants[seat].bot);
    if (entrants[seat].group.empty()) continue;
    const fs::path log =
        logging ? fs::path(log_path) / (entrants[seat].name + ".log") : "/dev/null";
    fixture.launch.class_files[seat] = {"precomp/" + entrants[seat].group, log};
  }
  game.check(fixture);

  const fs::path lone_file = log_path == "log" ? "results.log" : log_path;
  std::ofstream results;
  if (logging || !log_path.empty()) {
    results = create_log(logging ? fs::path(log_path) / "results.log" : lone_file);
  }
  for (const ClassFiles& files : fixture.launch.class_files) {
    if (!files.log.empty()) create_log(files.log);
  }
  const fs::path folder = wants_page && !logging ? make_temporary_folder() : fs::path(log_path);
  const fs::path replay = folder / "replay.jsonl.gz";
  ReplayWriter writer(replay, game.info().name, fixture);
  std::vector<Spectator*> spectators{&printer};
  if (logging || wants_page) spectators.push_back(&writer);

  const Result result = game.play(fixture, spectators);
  const std::string failures = player_failures_text(result, /*turns_are_days=*/true);
  const std::string summary = printer.summary(entrants, result);
  results << "Initialise random number generator with seed " << seed << '\n' << failures << summary;
  warn(failures);
  results.flush();
  out(summary);
  if (!wants_page) return "";

  const fs::path page = folder / "replay.html";
  const AtomicFile file(page, replay);
  ReplayReader reader(all_games(), replay);
  file.write(replay_page(reader));
  file.publish();
  return page;
}

}  // namespace landgrab
