#include "arena/run/dask_executor.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/child.hpp"
#include "process/platform.hpp"
#include "process/python.hpp"

namespace landgrab {
namespace {

constexpr std::string_view driver_source =
#include "dask_driver.inc"
    ;

/// Long enough to hide Dask's cost for a task, and short enough to lose little with a worker.
constexpr double batch_seconds = 1;
constexpr std::int64_t largest_batch = 2000;
constexpr std::size_t largest_batch_bytes = std::size_t{1} << 20;

std::string python_with_dask() {
  return find_python(environment_variable("LANDGRAB_DASK_PYTHON"), {"distributed"},
                     "for --dask, install python3-distributed, or name an interpreter that has it "
                     "in LANDGRAB_DASK_PYTHON")
      .program;
}

class DaskExecutor final : public Executor {
 public:
  DaskExecutor(DaskOptions options, const Requirements& requirements)
      : options_(std::move(options)),
        game_(*requirements.game),
        driver_({{python_with_dask(), "-c", std::string(driver_source)}, inherited_environment()},
                0, [this](std::string_view bytes) { keep_stderr(bytes); }) {
    send(to_line({{"address", options_.address},
                  {"connect_seconds", options_.connect_seconds},
                  {"pin", options_.pin},
                  {"program", platform::own_program().string()},
                  {"folder", std::filesystem::current_path().string()},
                  {"requirements", requirements.to_json()}}));
    set_threads(receive());
  }

  void play(const JobQueue& jobs) override {
    if (!batches_.empty()) abandon();
    for (std::int64_t next = 0; next < jobs.count || !batches_.empty();) {
      while (next < jobs.count && has_room()) next = submit(jobs, next);
      const Json message = receive();
      if (message.contains("threads")) {
        set_threads(message);
        continue;
      }
      // Whatever a cluster sends, a game is taken only while it is awaited, and so only once.
      const auto batch = batches_.find(as_int64(member(message, "batch"), "batch"));
      if (batch == batches_.end()) continue;
      const JobResult played = job_result_from_json(message);
      if (batch->second.awaited.erase(played.number) == 0) continue;
      if (batch->second.awaited.empty()) finish(batch, as_real(member(message, "pace"), "pace"));
      if (!jobs.take(played)) return abandon();
    }
  }

 private:
  struct Batch {
    std::set<std::int64_t> awaited;
    std::int64_t games = 0;
    std::size_t bytes = 0;
  };
  using Batches = std::map<std::int64_t, Batch>;

  /// Each thread gets two batches: one to play, and one that waits.
  bool has_room() const {
    return std::ssize(batches_) < 2 * threads_ && bytes_out_ < Child::max_unread_bytes / 2;
  }

  std::int64_t submit(const JobQueue& jobs, std::int64_t first) {
    // Batches grow by doubling, as the first games may be the quick ones, and shrink at the end so
    // that no thread is left with much to do alone.
    const auto timely = static_cast<std::int64_t>(batch_seconds / std::max(pace_, 1e-6));
    const std::int64_t fair = (jobs.count - first + threads_ - 1) / threads_;
    const std::int64_t size = std::max<std::int64_t>(
        1, std::min({timely, fair, largest_batch, games_back_ / threads_ + 1}));
    Batch& batch = batches_[++submitted_];
    std::string sent;
    bool clocked = false;
    for (; batch.games < size && sent.size() < largest_batch_bytes; ++batch.games) {
      const Job job = jobs.job(first + batch.games);
      batch.awaited.insert(job.number);
      clocked |= any_outside(game_, job.fixture.bots);
      sent += (sent.empty() ? "" : ",") + to_line(job_to_json(job));
    }
    batch.bytes =
        send(fmt::format(R"({{"batch":{},"clocked":{},"jobs":[{}]}})", submitted_, clocked, sent));
    bytes_out_ += batch.bytes;
    return first + batch.games;
  }

  void finish(Batches::iterator batch, double seconds_a_game) {
    games_back_ += batch->second.games;
    pace_ += (seconds_a_game - pace_) * static_cast<double>(batch->second.games) /
             static_cast<double>(games_back_);
    bytes_out_ -= batch->second.bytes;
    batches_.erase(batch);
  }

  void abandon() {
    send(R"({"cancel":true})");
    batches_.clear();
    bytes_out_ = 0;
  }

  void set_threads(const Json& message) {
    threads_ = as_int(member(message, "threads"), "threads", 0, INT_MAX);
    if (threads_ == 0 && options_.on_idle) options_.on_idle();
  }

  std::size_t send(const std::string& line) {
    driver_.send(line + '\n');
    return line.size();
  }

  /// The next message that is not a notice.
  Json receive() {
    for (;;) {
      const Child::Wait wait = driver_.read_line(std::chrono::hours(1));
      if (wait.outcome == Child::Outcome::late) continue;
      if (wait.outcome != Child::Outcome::done) {
        throw std::runtime_error(fmt::format("the Dask client {}: {}", driver_.how_it_ended(),
                                             split(trimmed(stderr_), '\n').back()));
      }
      Json message = parse_json_object(wait.line);
      const auto text = [&](const char* key) { return as_text(message[key], key); };
      if (message.contains("refused")) throw InputError("{}", text("refused"));
      if (message.contains("failed")) throw std::runtime_error(text("failed"));
      if (!message.contains("notice")) return message;
      if (options_.on_notice) options_.on_notice(text("notice"));
    }
  }

  void keep_stderr(std::string_view bytes) {
    stderr_ += bytes;
    stderr_.erase(0, stderr_.size() - std::min<std::size_t>(stderr_.size(), 1000));
  }

  DaskOptions options_;
  const AnyGame& game_;
  /// The end of the driver's standard error.
  std::string stderr_;
  Child driver_;
  std::int64_t threads_ = 0;
  Batches batches_;
  std::int64_t submitted_ = 0;
  std::size_t bytes_out_ = 0;
  std::int64_t games_back_ = 0;
  /// The mean seconds of a game so far.
  double pace_ = 0;
};

}  // namespace

std::unique_ptr<Executor> connect_to_dask(const DaskOptions& options,
                                          const Requirements& requirements) {
  return std::make_unique<DaskExecutor>(options, requirements);
}

}  // namespace landgrab
