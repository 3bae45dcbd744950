#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace landgrab {

/// While this object lives, Ctrl-C, SIGTERM or SIGHUP first runs `clean_up` on a thread of its own,
/// and then ends the process as it would have. Only one may exist at a time.
class InterruptWatch {
 public:
  explicit InterruptWatch(std::function<void()> clean_up);
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  /// Never returns once a signal has come.
  ~InterruptWatch();

 private:
  std::vector<int> watched_;
  std::thread thread_;
};

}  // namespace landgrab
