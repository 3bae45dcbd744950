#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace landgrab {

/// While it lives, Ctrl-C, SIGTERM or SIGHUP first runs `last_words` on a thread of its own, and
/// then ends the process as it would have. One at a time.
class InterruptWatch {
 public:
  explicit InterruptWatch(std::function<void()> last_words);
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  /// Never returns once a signal has come.
  ~InterruptWatch();

 private:
  std::vector<int> watched_;
  std::thread thread_;
};

}  // namespace landgrab
