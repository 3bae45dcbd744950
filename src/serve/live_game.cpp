#include "serve/live_game.hpp"

#include <sys/mman.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/error.hpp"
#include "process/writer_lock.hpp"
#include "replay/replay_writer.hpp"

namespace landgrab::serve {
namespace {

struct Abandoned : std::exception {};

}  // namespace

std::shared_ptr<LiveGame> LiveGame::start(const AnyGame& game, Fixture fixture) {
  auto live = std::make_shared<LiveGame>(game, std::move(fixture));
  // Nobody waits for it: a bot may think for minutes before it notices a stop.
  std::thread([live] { live->play(); }).detach();
  return live;
}

LiveGame::LiveGame(const AnyGame& game, Fixture fixture)
    : game_(game),
      fixture_(std::move(fixture)),
      file_(memfd_create("replay", MFD_CLOEXEC)),
      writing_(open(replay_path().c_str(), O_WRONLY | O_CLOEXEC)) {
  if (!announce_writing(writing_.number())) {
    throw std::system_error(errno, std::generic_category(), "cannot keep a replay");
  }
  if (fixture_.guest) fixture_.guest->next_line = [this] { return next_line(); };
}

std::string LiveGame::replay_path() const {
  return fmt::format("/proc/self/fd/{}", file_.number());
}

std::string LiveGame::replay() const {
  std::ostringstream bytes;
  bytes << std::ifstream(replay_path(), std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

Json LiveGame::to_json() const {
  const std::lock_guard lock(mutex_);
  return {{"game", game_.info().name},
          {"players", fixture_.bots},
          {"guest", fixture_.guest ? Json(fixture_.guest->seat) : Json()},
          {"live", running_},
          {"error", error_}};
}

void LiveGame::play() {
  std::string error;
  try {
    ReplayWriter writer(replay_path(), game_.info().name, fixture_);
    game_.play(fixture_, std::array<Spectator*, 2>{&writer, this});
  } catch (const Abandoned&) {
    // Its replay is cut short, which tells the page.
  } catch (const std::exception& failure) {
    error = failure.what();
  }
  const std::lock_guard lock(mutex_);
  error_ = error;
  running_ = false;
  writing_.close();
  changed_.notify_all();
}

void LiveGame::turn_played(const PublicState& /*scene*/, int /*turn*/,
                           std::span<const Answer> /*answers*/) {
  if (lseek(file_.number(), 0, SEEK_END) > max_replay_bytes) {
    throw InputError("the game was stopped, since its replay passed {} MiB",
                     max_replay_bytes >> 20);
  }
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
  changed_.notify_all();
}

}  // namespace landgrab::serve
