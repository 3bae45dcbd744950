#include "serve/live_game.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/error.hpp"
#include "process/writer_lock.hpp"
#include "replay/replay_writer.hpp"
#include "serve/file_summary.hpp"

namespace landgrab::serve {
namespace {

struct Abandoned : std::exception {};

}  // namespace

std::shared_ptr<LiveGame> LiveGame::start(const AnyGame& game, Fixture fixture) {
  auto live = std::make_shared<LiveGame>(game, std::move(fixture));
  // Nobody joins it, because a built-in bot finishes its turn before it notices a stop.
  std::thread([live] { live->play(); }).detach();
  return live;
}

LiveGame::LiveGame(const AnyGame& game, Fixture fixture)
    : game_(game),
      fixture_(std::move(fixture)),
      writing_(open(replay_path().c_str(), O_WRONLY | O_CLOEXEC)) {
  if (!announce_writing(writing_.number())) {
    throw std::system_error(errno, std::generic_category(), "cannot keep a replay");
  }
  if (fixture_.guest) fixture_.guest->next_line = [this] { return next_line(); };
  fixture_.launch.check_cancelled = [this] { check_not_stopped(); };
}

std::string LiveGame::replay() const {
  std::ostringstream bytes;
  bytes << std::ifstream(replay_path(), std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

Json LiveGame::to_json() const {
  const std::lock_guard lock(mutex_);
  Json entry{{"game", game_.info().name},
             {"players", fixture_.bots},
             {"guest", fixture_.guest ? Json(fixture_.guest->seat) : Json()},
             {"seed", std::to_string(fixture_.seed)},
             {"modified", started_},
             {"live", running_},
             {"cut_short", !running_ && result_.ending.empty()},
             {"error", error_}};
  for (std::size_t seat = 0; seat < fixture_.bots.size(); ++seat) {
    if (!fixture_.seats[seat].name.empty()) entry["players"][seat] = fixture_.seats[seat].name;
  }
  add_result(result_, entry);
  return entry;
}

bool LiveGame::is_running() const {
  const std::lock_guard lock(mutex_);
  return running_;
}

std::string LiveGame::error() const {
  const std::lock_guard lock(mutex_);
  return error_;
}

std::optional<int> LiveGame::guest_seat() const {
  return fixture_.guest ? std::optional(fixture_.guest->seat) : std::nullopt;
}

void LiveGame::play() {
  std::string error;
  Result result;
  try {
    ReplayWriter writer(replay_path(), game_.info().name, fixture_);
    // This object comes first, so that no turn is written after a stop.
    result = game_.play(fixture_, std::array<Spectator*, 2>{this, &writer});
  } catch (const Abandoned&) {
    // Its replay is cut short, which tells the page.
  } catch (const std::exception& failure) {
    error = failure.what();
  }
  const std::lock_guard lock(mutex_);
  error_ = error;
  result_ = std::move(result);
  running_ = false;
  writing_.close();
  changed_.notify_all();
}

void LiveGame::turn_played(const PublicState& /*state*/, int /*turn*/,
                           std::span<const Answer> /*answers*/) {
  if (lseek(file_.descriptor().number(), 0, SEEK_END) > max_replay_bytes) {
    throw InputError("the game was stopped, since its replay passed {} MiB",
                     max_replay_bytes >> 20);
  }
  check_not_stopped();
}

void LiveGame::check_not_stopped() const {
  const std::lock_guard lock(mutex_);
  if (stopped_) throw Abandoned();
}

void LiveGame::order(int turn, std::string line) {
  const std::lock_guard lock(mutex_);
  if (!fixture_.guest || !running_) throw InputError("this game takes no orders");
  // So that a second tab, or a request sent twice, does not play a turn unseen.
  if (line_ || turn != orders_given_ + 1) throw InputError("turn {} is not the next", turn);
  line_ = std::move(line);
  ++orders_given_;
  changed_.notify_all();
}

std::string LiveGame::next_line() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return line_ || stopped_; });
  if (stopped_) throw Abandoned();
  return std::exchange(line_, std::nullopt).value();
}

void LiveGame::stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  running_ = false;
  writing_.close();
  changed_.notify_all();
}

}  // namespace landgrab::serve
