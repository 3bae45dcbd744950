// The supervisor is a fork of a program that may have threads, so it makes system calls and little
// else.

#include "process/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <optional>

#include "process/descendants.hpp"

namespace landgrab {
namespace {

using Event = SupervisorReport::Event;

constexpr int line_descriptor = 3;
constexpr int memory_check_ms = 10;
/// After the hang-up, for a bot that ends by itself when its input does.
constexpr std::chrono::milliseconds time_to_finish{50};

std::vector<char*> to_pointers(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(),
                         [](const std::string& text) { return const_cast<char*>(text.c_str()); });
  return pointers;
}

void send_report(SupervisorReport report) {
  send(line_descriptor, &report, sizeof report, MSG_NOSIGNAL);
}

/// Makes them 0 to 3 and closes all others, among which are other keepers' lines.
void keep_only(std::array<int, 4> descriptors) {
  for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD, line_descriptor + 1);
  for (int index = 0; index <= line_descriptor; ++index) dup2(descriptors[index], index);
  fcntl(line_descriptor, F_SETFD, FD_CLOEXEC);
  closefrom(line_descriptor + 1);
}

[[noreturn]] void become_bot(char** words, char** environment, int failure_pipe) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execve(words[0], words, environment);
  const int reason = errno;
  _exit(write(failure_pipe, &reason, sizeof reason) > 0 ? 126 : 127);
}

/// Returns -1 with errno set if the program cannot be run.
pid_t start_bot(char** words, char** environment) {
  std::array<int, 2> failure_pipe{};
  if (pipe2(failure_pipe.data(), O_CLOEXEC) != 0) return -1;
  const pid_t bot = _Fork();
  if (bot == 0) become_bot(words, environment, failure_pipe[1]);
  if (bot < 0) return -1;
  close(failure_pipe[1]);
  int reason = 0;
  if (read(failure_pipe[0], &reason, sizeof reason) <= 0) return bot;
  waitpid(bot, nullptr, 0);
  errno = reason;
  return -1;
}

/// Reaps orphans. The bot itself stays a zombie, so that its number cannot pass to a stranger
/// before its process group is killed.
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

SupervisorReport watch(pid_t bot, int memory_mb) {
  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  std::array<pollfd, 2> events{
      {{line_descriptor, POLLIN, 0}, {signalfd(-1, &child_ended, SFD_NONBLOCK), POLLIN, 0}}};
  auto& [line, signals] = events;
  auto deadline = std::chrono::steady_clock::time_point::max();
  while (std::chrono::steady_clock::now() < deadline) {
    if (const auto end = find_end(bot)) return *end;
    if (memory_mb > 0 && descendants_kilobytes(getpid()) > std::int64_t{memory_mb} * 1024) {
      return {Event::out_of_memory, memory_mb};
    }
    poll(events.data(), events.size(), memory_mb > 0 || line.fd < 0 ? memory_check_ms : -1);
    signalfd_siginfo ignored{};
    while (read(signals.fd, &ignored, sizeof ignored) > 0) continue;
    if (line.revents != 0) {
      line.fd = -1;
      deadline = std::chrono::steady_clock::now() + time_to_finish;
    }
  }
  return {Event::signalled, SIGKILL};
}

/// Descendants that left the bot's process group become the supervisor's children as their parents
/// die.
void kill_family(pid_t bot) {
  kill(-bot, SIGKILL);
  kill(bot, SIGKILL);
  waitpid(bot, nullptr, 0);
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    if (!kill_children_of(getpid())) return;
    waitpid(-1, nullptr, 0);
  }
}

[[noreturn]] void keep(char** words, char** environment, int memory_mb) {
  // Out of reach of the terminal's signals, and of `pkill landgrab`.
  setsid();
  prctl(PR_SET_NAME, "bot-supervisor");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);

  const pid_t bot = start_bot(words, environment);
  send_report(bot < 0 ? SupervisorReport{Event::not_started, errno} : SupervisorReport{});
  if (bot < 0) _exit(0);
  for (int descriptor = 0; descriptor < line_descriptor; ++descriptor) close(descriptor);
  const SupervisorReport end = watch(bot, memory_mb);
  kill_family(bot);
  send_report(end);
  _exit(0);
}

}  // namespace

pid_t start_supervisor(const Command& command, int memory_mb, std::array<int, 4> descriptors) {
  std::vector<char*> words = to_pointers(command.words);
  std::vector<char*> environment = to_pointers(command.environment);
  // Blocked from before the fork and for the supervisor's whole life, so that no signal ends it
  // early.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t supervisor = _Fork();
  if (supervisor == 0) {
    keep_only(descriptors);
    keep(words.data(), environment.data(), memory_mb);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return supervisor;
}

}  // namespace landgrab
