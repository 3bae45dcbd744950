#include "serve/replay_stream.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <thread>

#include "process/writer_lock.hpp"
#include "show/page/viewer_data.hpp"

namespace landgrab::serve {
namespace {

constexpr std::string_view stream_closed = "too many replays are open: open this one again";

}  // namespace

std::shared_ptr<ReplayStream> ReplayStream::start(Games games, ReplaySource source,
                                                  int first_turn) {
  auto stream = std::make_shared<ReplayStream>(std::move(source));
  std::thread([stream, games, first_turn] { stream->encode(games, first_turn); }).detach();
  return stream;
}

template <class Change>
void ReplayStream::announce(const Change& change) {
  const std::lock_guard lock(mutex_);
  change();
  changed_.notify_all();
}

void ReplayStream::encode(Games games, int first_turn) {
  using namespace std::chrono_literals;
  ChapterEncoder encoder(first_turn);
  auto last_cut = std::chrono::steady_clock::time_point();
  const auto cut = [&] {
    if (stopped_) throw InputError("{}", stream_closed);
    if (encoder.empty()) return;
    announce([this, chapter = encoder.cut()] { chapters_.push_back(chapter); });
    last_cut = std::chrono::steady_clock::now();
  };
  // Each chapter repeats every piece's place in full, so short chapters are large. Only a person
  // who is playing needs each turn at once.
  const bool has_guest = source_.game && source_.game->guest_seat();
  const auto wait = [&] {
    if (has_guest || std::chrono::steady_clock::now() - last_cut > 200ms) cut();
    std::this_thread::sleep_for(has_guest ? 5ms : 20ms);
  };

  std::string outcome;
  std::string error;
  try {
    ReplayReader replay(games, source_.path, wait);
    announce([&] { heading_ = viewer_heading(replay, replay.result(), every_seat); });
    do {
      if (encoder.full()) cut();
      if (replay.result().turns >= first_turn) encoder.add(replay);
    } while (replay.next_turn());
    cut();
    outcome = R"(,"ending":)" + viewer_ending(replay.result());
  } catch (const std::exception& failure) {
    error = failure.what();
  }
  // If the game itself failed, that is the cause of any fault in its replay.
  const std::string cause = source_.game ? source_.game->error() : "";
  if (!cause.empty()) error = cause;
  if (!error.empty()) outcome = R"(,"error":)" + to_line(error);
  announce([&] { outcome_ = outcome; });
}

std::string ReplayStream::update(std::size_t first) {
  constexpr std::size_t most_chapters = 64;
  constexpr std::size_t enough_bytes = std::size_t{4} << 20;
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::seconds(1),
                    [&] { return chapters_.size() > first || !outcome_.empty(); });
  if (stopped_) throw InputError("{}", stream_closed);
  std::vector<std::string_view> chapters;
  std::size_t next = first;
  for (std::size_t bytes = 0;
       next < chapters_.size() && bytes < enough_bytes && chapters.size() < most_chapters;) {
    bytes += chapters.emplace_back(chapters_[next++]).size();
  }
  if (next >= chapters_.size() && !outcome_.empty()) delivered_ = true;
  return fmt::format(R"({{"heading":{},"live":{},"chapters":[{}]{}}})", heading_,
                     is_being_written(source_.path.c_str()), fmt::join(chapters, ","),
                     next >= chapters_.size() ? outcome_ : "");
}

}  // namespace landgrab::serve
