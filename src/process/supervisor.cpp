// The supervisor is a fork of a program that may have threads, so it makes system calls and does
// not allocate.

#include "process/supervisor.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <optional>

#include "process/platform.hpp"

namespace landgrab {
namespace {

using Event = SupervisorReport::Event;
using SteadyTime = std::chrono::steady_clock::time_point;

constexpr int socket_descriptor = 3;
constexpr timespec check_interval{0, 10'000'000};
constexpr std::chrono::milliseconds folder_check_interval{100};
/// After the socket closes, for a bot that ends by itself when its input does.
constexpr std::chrono::milliseconds time_to_finish{50};

/// A command as execve takes it, made before the fork.
struct PreparedCommand {
  const Command& command;
  const ResourceLimits& limits;
  std::vector<char*> words = c_strings(command.words);
  std::vector<char*> environment = c_strings(command.environment);
};

/// SIGPIPE is blocked, and if landgrab is gone nobody needs the report.
void send_report(SupervisorReport report) {
  [[maybe_unused]] const ssize_t written = write(socket_descriptor, &report, sizeof report);
}

/// Makes them 0 to 3 and closes all others, which include other supervisors' sockets.
void keep_only(std::array<int, 4> descriptors) {
  for (int& descriptor : descriptors)
    descriptor = fcntl(descriptor, F_DUPFD, socket_descriptor + 1);
  for (int index = 0; index <= socket_descriptor; ++index) dup2(descriptors[index], index);
  fcntl(socket_descriptor, F_SETFD, FD_CLOEXEC);
  platform::close_descriptors_from(socket_descriptor + 1);
}

[[noreturn]] void become_bot(const PreparedCommand& prepared, int failure_pipe) {
  setpgid(0, 0);
  platform::die_with_parent();
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const Command& command = prepared.command;
  failure_pipe = fcntl(failure_pipe, F_DUPFD_CLOEXEC,
                       Command::first_extra_input + static_cast<int>(command.extra_inputs.size()));
  if (command.set_up_process()) {
    execve(prepared.words[0], prepared.words.data(), prepared.environment.data());
  }
  const int reason = errno;
  _exit(write(failure_pipe, &reason, sizeof reason) > 0 ? 126 : 127);
}

/// Returns -1 with errno set if the program cannot be run.
pid_t start_bot(const PreparedCommand& prepared) {
  std::array<int, 2> failure_pipe{};
  if (!platform::make_pipe(failure_pipe)) return -1;
  const pid_t bot = platform::fork_process();
  if (bot == 0) become_bot(prepared, failure_pipe[1]);
  if (bot < 0) return -1;
  close(failure_pipe[1]);
  int reason = 0;
  if (read(failure_pipe[0], &reason, sizeof reason) <= 0) return bot;
  waitpid(bot, nullptr, 0);
  errno = reason;
  return -1;
}

/// Reaps orphans. The bot itself stays a zombie, so that its process id cannot be reused before its
/// process group is killed.
std::optional<SupervisorReport> find_end(pid_t bot) {
  for (;;) {
    siginfo_t info{};
    if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return {};
    if (info.si_pid == bot) {
      return {{info.si_code == CLD_EXITED ? Event::exited : Event::signalled, info.si_status}};
    }
    waitpid(info.si_pid, nullptr, 0);
  }
}

std::optional<SupervisorReport> find_excess(const ResourceLimits& limits,
                                            SteadyTime& next_folder_check) {
  const platform::TreeUsage usage = platform::usage_below(getpid());
  if (limits.memory_mb > 0 && usage.memory_kilobytes > std::int64_t{limits.memory_mb} * 1024) {
    return {{Event::out_of_memory, limits.memory_mb}};
  }
  if (limits.processes > 0 && usage.threads > limits.processes) {
    return {{Event::too_many_processes, limits.processes}};
  }
  const SteadyTime start = std::chrono::steady_clock::now();
  if (start < next_folder_check) return {};
  for (int index = 0; index < std::ssize(limits.disk); ++index) {
    if (limits.disk[index].is_exceeded(usage.deleted_kilobytes)) {
      return {{Event::folder_too_large, index}};
    }
  }
  // Measuring a folder of many files must not take the bot's core.
  const SteadyTime end = std::chrono::steady_clock::now();
  next_folder_check = end + folder_check_interval + 10 * (end - start);
  return {};
}

SupervisorReport watch(pid_t bot, const ResourceLimits& limits) {
  // SIGCHLD is let in only during pselect, which it interrupts.
  struct sigaction wake_up {};
  wake_up.sa_handler = [](int /*number*/) {};
  sigaction(SIGCHLD, &wake_up, nullptr);
  sigset_t all_but_children;
  sigfillset(&all_but_children);
  sigdelset(&all_but_children, SIGCHLD);

  const bool has_limits = limits.memory_mb > 0 || limits.processes > 0 || !limits.disk.empty();
  SteadyTime next_folder_check;
  for (SteadyTime deadline = SteadyTime::max(); std::chrono::steady_clock::now() < deadline;) {
    if (const auto end = find_end(bot)) return *end;
    if (has_limits) {
      if (const auto excess = find_excess(limits, next_folder_check)) return *excess;
    }
    const bool is_connected = deadline == SteadyTime::max();
    fd_set readable;
    FD_ZERO(&readable);
    if (is_connected) FD_SET(socket_descriptor, &readable);
    if (pselect(socket_descriptor + 1, &readable, nullptr, nullptr,
                has_limits || !is_connected ? &check_interval : nullptr, &all_but_children) > 0) {
      deadline = std::chrono::steady_clock::now() + time_to_finish;
    }
  }
  return {Event::signalled, SIGKILL};
}

/// Descendants that left the bot's process group become the supervisor's children as their parents
/// die.
void kill_descendants(pid_t bot) {
  kill(-bot, SIGKILL);
  kill(bot, SIGKILL);
  waitpid(bot, nullptr, 0);
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    if (!platform::kill_children(getpid())) return;
    waitpid(-1, nullptr, 0);
  }
}

[[noreturn]] void supervise(const PreparedCommand& prepared) {
  // Out of reach of the terminal's signals, and of `pkill landgrab`.
  setsid();
  platform::become_supervisor("bot-supervisor");
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);

  const pid_t bot = start_bot(prepared);
  send_report(bot < 0 ? SupervisorReport{Event::not_started, errno} : SupervisorReport{});
  if (bot < 0) _exit(0);
  for (int descriptor = 0; descriptor < socket_descriptor; ++descriptor) close(descriptor);
  const SupervisorReport end = watch(bot, prepared.limits);
  kill_descendants(bot);
  send_report(end);
  _exit(0);
}

}  // namespace

bool DiskLimit::is_exceeded(std::int64_t further_kilobytes) const {
  const std::int64_t most = std::int64_t{megabytes} * 1024;
  return further_kilobytes + platform::disk_kilobytes(path.c_str(), most) > most;
}

pid_t start_supervisor(const Command& command, const ResourceLimits& limits,
                       std::array<int, 4> descriptors) {
  const PreparedCommand prepared{command, limits};
  // Blocked from before the fork and for the supervisor's whole life, so that no signal ends it
  // early.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t supervisor = platform::fork_process();
  if (supervisor == 0) {
    keep_only(descriptors);
    supervise(prepared);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return supervisor;
}

}  // namespace landgrab
