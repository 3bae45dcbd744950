#pragma once

#include <chrono>
#include <optional>

#include "process/cpu_meter.hpp"

namespace landgrab {

/// Decides what a wait for a program costs that program, and when it is late.
///
/// The program is charged the wall time, less two things that are not its fault: time in which it
/// was ready to run but had no core, and time in which this process was stalled. Where its threads
/// together used more processor time than that, it is charged that instead, up to the wall time. So
/// a program gains nothing by competing with itself.
class TurnClock {
 public:
  enum class Verdict { in_time, late, starved };

  /// Without a meter, no wait for a core is forgiven. The wait may outlast `limit` by
  /// `max_overrun`.
  TurnClock(Duration limit, Duration max_overrun, CpuMeter* meter);

  /// How long to sleep next: at most `slice`, and 0 for the last look after the limit has passed.
  Duration next_sleep(Duration slice) const;
  /// Call after each such sleep. Returns the time that has passed, less any stall of this process.
  Duration advance(Duration sleep);
  /// Call when a look has found no answer.
  Verdict judge(Duration sleep);
  /// Call when the wait is over.
  void stop();

  Duration charged() const;
  Duration core_wait() const { return used_.core_wait; }

 private:
  using Clock = std::chrono::steady_clock;

  /// A moment at which the limit seemed to have passed, while a thread was runnable.
  struct Doubt {
    Duration wall{};
    Duration cpu{};
  };

  void read_meter(bool search);

  Duration limit_;
  Duration max_overrun_;
  CpuMeter* meter_;
  Clock::time_point last_ = Clock::now();
  Duration wall_{};
  /// The wall time without this process's stalls.
  Duration watched_{};
  Duration wall_at_search_{};
  platform::ThreadTimes start_;
  platform::ThreadTimes used_;
  std::optional<Doubt> doubt_;
  bool seen_asleep_ = false;
};

}  // namespace landgrab
