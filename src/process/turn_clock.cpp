#include "process/turn_clock.hpp"

#include <algorithm>
#include <utility>

namespace landgrab {

using namespace std::chrono_literals;

TurnClock::TurnClock(Duration limit, Duration max_overrun, CpuMeter* meter)
    : limit_(limit), max_overrun_(max_overrun), meter_(meter) {
  if (meter_ != nullptr) start_ = meter_->last_reading();
}

Duration TurnClock::charged() const {
  return std::clamp(wall_ - used_.core_wait, std::min(used_.cpu, watched_), watched_);
}

Duration TurnClock::next_sleep(Duration slice) const {
  if (doubt_) return std::min<Duration>(slice, 1ms);
  return std::clamp(limit_ - charged(), Duration(0), slice);
}

// A sleep counts for no more than its length. So if this process is stopped or starved, the program
// pays for one sleep at most, and an answer that came meanwhile is in time.
Duration TurnClock::advance(Duration sleep) {
  constexpr Duration wake_up_delay = 1ms;
  const auto now = Clock::now();
  const Duration passed = now - std::exchange(last_, now);
  const Duration counted = std::min(passed, sleep + wake_up_delay);
  wall_ += passed;
  watched_ += counted;
  return counted;
}

TurnClock::Verdict TurnClock::judge(Duration sleep) {
  // Regular readings keep the share of threads and child processes that end before the turn does.
  const bool is_last_look = sleep == Duration(0) && charged() >= limit_;
  if (is_last_look || doubt_ || wall_ - wall_at_search_ >= 10ms) read_meter(true);
  const Verdict if_not_late =
      watched_ > limit_ + max_overrun_ && meter_ != nullptr ? Verdict::starved : Verdict::in_time;
  if (charged() < limit_) {
    doubt_.reset();
    return if_not_late;
  }
  if (!is_last_look && !doubt_) return Verdict::in_time;
  if (meter_ == nullptr || used_.cpu >= limit_) return Verdict::late;

  // The scheduler reports a wait only when it ends, so a runnable thread may be in one now. Once
  // the program has run again, every wait up to the moment of doubt has been reported.
  if (doubt_ && used_.cpu > doubt_->cpu) {
    if (doubt_->wall - used_.core_wait >= limit_) return Verdict::late;
    doubt_.reset();
  }
  if (!meter_->any_runnable()) {
    // It may have answered and gone to sleep since the last look, so that takes one more.
    const Duration before = used_.cpu;
    read_meter(false);
    if (used_.cpu == before && std::exchange(seen_asleep_, true)) return Verdict::late;
    doubt_.reset();
    return Verdict::in_time;
  }
  if (!doubt_) doubt_ = {wall_, used_.cpu};
  return if_not_late;
}

void TurnClock::stop() { read_meter(wall_ - wall_at_search_ >= 2ms); }

void TurnClock::read_meter(bool search) {
  if (meter_ == nullptr) return;
  if (search) wall_at_search_ = wall_;
  const platform::ThreadTimes now = search ? meter_->search_and_read() : meter_->read();
  used_ = {now.cpu - start_.cpu, now.core_wait - start_.core_wait};
}

}  // namespace landgrab
