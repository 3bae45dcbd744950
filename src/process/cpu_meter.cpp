#include "process/cpu_meter.hpp"

#include <algorithm>

namespace landgrab {

platform::ThreadTimes CpuMeter::read() {
  // The newest thread is the bot itself, where a sandbox or a shell has started it.
  for (Thread& thread : threads_) {
    if (!thread.file.is_open()) thread.file = platform::open_thread_times(thread.id);
    platform::ThreadTimes now;
    if (platform::read_thread_times(thread.file, now)) {
      total_.cpu += now.cpu - thread.times.cpu;
      total_.core_wait += now.core_wait - thread.times.core_wait;
      thread.times = now;
    } else {
      thread.id = {};
    }
    if (&thread != &threads_.back()) thread.file.close();
  }
  std::erase_if(threads_, [](const Thread& thread) { return thread.id.thread == 0; });
  return total_;
}

platform::ThreadTimes CpuMeter::search_and_read() {
  for (const platform::ThreadId id : platform::threads_below(ancestor_)) {
    if (std::ranges::find(threads_, id, &Thread::id) == threads_.end()) threads_.push_back({id});
  }
  return read();
}

bool CpuMeter::any_runnable() const {
  return std::ranges::any_of(threads_, platform::is_runnable, &Thread::id);
}

}  // namespace landgrab
