#include "process/interrupt_watch.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "process/platform.hpp"

namespace landgrab {
namespace {

/// A byte in this pipe wakes the watching thread.
std::array<int, 2> wake_up_pipe{-1, -1};
std::atomic<int> caught_signal = 0;

void wake_watcher() { [[maybe_unused]] const ssize_t written = write(wake_up_pipe[1], "", 1); }

void note_signal(int number) {
  if (caught_signal.exchange(number) == 0) wake_watcher();
}

}  // namespace

InterruptWatch::InterruptWatch(std::function<void()> clean_up) {
  if (!platform::make_pipe(wake_up_pipe)) {
    throw std::system_error(errno, std::generic_category(), "cannot watch for signals");
  }
  thread_ = std::thread([clean_up = std::move(clean_up)] {
    for (char byte = 0; read(wake_up_pipe[0], &byte, 1) < 0 && errno == EINTR;) continue;
    if (caught_signal == 0) return;
    clean_up();
    const int number = caught_signal;
    std::signal(number, SIG_DFL);
    std::raise(number);
  });
  struct sigaction action {};
  action.sa_handler = note_signal;
  // The handler stays, because `timeout` and the like send their signal twice.
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_DFL) continue;  // As under nohup.
    watched_.push_back(number);
    sigaction(number, &action, nullptr);
  }
}

InterruptWatch::~InterruptWatch() {
  wake_watcher();
  thread_.join();
  for (const int number : watched_) std::signal(number, SIG_DFL);
  if (caught_signal != 0) std::raise(caught_signal);  // It came after the thread had looked.
  for (int& end : wake_up_pipe) close(std::exchange(end, -1));
}

}  // namespace landgrab
