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

namespace landgrab {
namespace {

constexpr std::string_view driver_source =
#include "dask_driver.inc"
    ;

/// Long enough to hide Dask's cost for a task, and short enough to lose little with a worker.
constexpr double batch_seconds = 1;
constexpr std::int64_t largest_batch = 2000;

std::string python_with_dask() {
  const std::string search_path = environment_variable("PATH") + ":/usr/bin";
  const std::string chosen = environment_variable("LANDGRAB_DASK_PYTHON");
  const auto candidates = chosen.find('/') != std::string::npos
                              ? std::vector<std::filesystem::path>{chosen}
                              : find_programs(chosen.empty() ? "python3" : chosen, search_path);
  constexpr const char* question =
      "import importlib.util; print(bool(importlib.util.find_spec('distributed')))";
  for (const auto& python : candidates) {
    try {
      if (first_line_of({{python, "-c", question}, inherited_environment()}) == "True") {
        return python;
      }
    } catch (const InputError&) {
      continue;
    }
  }
  throw InputError(
      "--dask found no Python with Dask: install python3-distributed, or name an interpreter that "
      "has it in LANDGRAB_DASK_PYTHON");
}

class DaskExecutor final : public Executor {
 public:
  DaskExecutor(const std::string& address, const Requirements& requirements,
               std::function<void()> on_idle)
      : on_idle_(std::move(on_idle)),
        driver_({{python_with_dask(), "-c", std::string(driver_source)}, inherited_environment()},
                0, [this](std::string_view bytes) { keep_complaint(bytes); }) {
    send({{"address", address},
          {"program", std::filesystem::read_symlink("/proc/self/exe").string()},
          {"folder", std::filesystem::current_path().string()},
          {"clocked", any_outside(*requirements.game, requirements.bots)},
          {"requirements", requirements.to_json()}});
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

  /// Two batches a thread: one to play and one at hand.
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
    Json sent = Json::array();
    for (std::int64_t index = first; index < first + size; ++index) {
      const Job job = jobs.job(index);
      batch.awaited.insert(job.number);
      sent.push_back(job_to_json(job));
    }
    batch.bytes = send({{"batch", submitted_}, {"jobs", std::move(sent)}});
    batch.games = size;
    bytes_out_ += batch.bytes;
    return first + size;
  }

  void finish(Batches::iterator batch, double seconds_a_game) {
    games_back_ += batch->second.games;
    pace_ += (seconds_a_game - pace_) * static_cast<double>(batch->second.games) /
             static_cast<double>(games_back_);
    bytes_out_ -= batch->second.bytes;
    batches_.erase(batch);
  }

  void abandon() {
    send({{"cancel", true}});
    batches_.clear();
    bytes_out_ = 0;
  }

  void set_threads(const Json& message) {
    threads_ = as_int(member(message, "threads"), "threads", 0, INT_MAX);
    if (threads_ == 0 && on_idle_) on_idle_();
  }

  std::size_t send(const Json& message) {
    const std::string line = to_line(message) + '\n';
    driver_.send(line);
    return line.size();
  }

  Json receive() {
    Child::Wait wait;
    do {
      wait = driver_.read_line(std::chrono::hours(1));
    } while (wait.outcome == Child::Outcome::late);
    if (wait.outcome != Child::Outcome::done) {
      throw std::runtime_error(fmt::format("the Dask client {}: {}", driver_.how_it_ended(),
                                           split(trimmed(complaint_), '\n').back()));
    }
    Json message = parse_json_object(wait.line);
    if (message.contains("refused")) throw InputError("{}", as_text(message["refused"], "refused"));
    if (message.contains("failed")) throw std::runtime_error(as_text(message["failed"], "failed"));
    return message;
  }

  void keep_complaint(std::string_view bytes) {
    complaint_ += bytes;
    complaint_.erase(0, complaint_.size() - std::min<std::size_t>(complaint_.size(), 1000));
  }

  std::function<void()> on_idle_;
  /// The end of the driver's standard error.
  std::string complaint_;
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

std::unique_ptr<Executor> connect_to_dask(const std::string& address,
                                          const Requirements& requirements,
                                          std::function<void()> on_idle) {
  return std::make_unique<DaskExecutor>(address, requirements, std::move(on_idle));
}

}  // namespace landgrab
