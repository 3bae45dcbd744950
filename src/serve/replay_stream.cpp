#include "serve/replay_stream.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <thread>

#include "process/writer_lock.hpp"
#include "show/page/viewer_data.hpp"

namespace landgrab::serve {

std::shared_ptr<ReplayStream> ReplayStream::start(Games games, ReplaySource source) {
  auto screening = std::make_shared<ReplayStream>(std::move(source));
  std::thread([screening, games] { screening->encode(games); }).detach();
  return screening;
}

template <class Change>
void ReplayStream::announce(const Change& change) {
  const std::lock_guard lock(mutex_);
  change();
  changed_.notify_all();
}

void ReplayStream::encode(Games games) {
  using namespace std::chrono_literals;
  ChapterEncoder cutter;
  auto last_cut = std::chrono::steady_clock::time_point();
  const auto cut = [&] {
    if (stopped_) throw InputError("too many replays are open: load this page again");
    if (cutter.empty()) return;
    announce([this, chapter = cutter.cut()] { chapters_.push_back(chapter); });
    last_cut = std::chrono::steady_clock::now();
  };
  // A chapter starts with every place in full, so short ones are dear, and only a guest needs them.
  const bool has_guest = source_.game && !source_.game->to_json()["guest"].is_null();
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
      if (cutter.full()) cut();
      cutter.add(replay);
    } while (replay.next_turn());
    cut();
    outcome = R"(,"ending":)" + viewer_ending(replay.result());
  } catch (const std::exception& failure) {
    error = failure.what();
  }
  // A game that failed knows better why its replay is amiss.
  const std::string cause = source_.game ? source_.game->to_json()["error"].get<std::string>() : "";
  if (!cause.empty()) error = cause;
  if (!error.empty()) outcome = R"(,"error":)" + to_line(error);
  announce([&] { outcome_ = outcome; });
}

std::string ReplayStream::news(std::size_t first) {
  constexpr std::size_t most_chapters = 64;
  constexpr std::size_t enough_bytes = std::size_t{4} << 20;
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::seconds(1),
                    [&] { return chapters_.size() > first || !outcome_.empty(); });
  std::vector<std::string_view> chapters;
  std::size_t next = first;
  for (std::size_t bytes = 0;
       next < chapters_.size() && bytes < enough_bytes && chapters.size() < most_chapters;) {
    bytes += chapters.emplace_back(chapters_[next++]).size();
  }
  return fmt::format(R"({{"heading":{},"live":{},"chapters":[{}]{}}})", heading_,
                     is_being_written(source_.path.c_str()), fmt::join(chapters, ","),
                     next >= chapters_.size() ? outcome_ : "");
}

}  // namespace landgrab::serve
