#include "process/interrupt_watch.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace landgrab {
namespace {

sem_t wake_watch;
std::atomic<int> caught_signal = 0;

void note_signal(int number) {
  caught_signal = number;
  sem_post(&wake_watch);
}

}  // namespace

InterruptWatch::InterruptWatch(std::function<void()> last_words) {
  sem_init(&wake_watch, 0, 0);
  thread_ = std::thread([last_words = std::move(last_words)] {
    while (sem_wait(&wake_watch) != 0) continue;
    if (caught_signal == 0) return;
    last_words();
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
  sem_post(&wake_watch);
  thread_.join();
  for (const int number : watched_) std::signal(number, SIG_DFL);
  if (caught_signal != 0) std::raise(caught_signal);  // It came after the thread had looked.
}

}  // namespace landgrab
