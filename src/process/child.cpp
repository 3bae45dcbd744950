#include "process/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

using namespace std::chrono_literals;

[[noreturn]] void throw_system_error() {
  throw std::system_error(errno, std::generic_category(), "cannot start a process");
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error();
    out = Descriptor(ends[0]);
    in = Descriptor(ends[1]);
  }

  Descriptor out;
  Descriptor in;
};

/// Reads once from a pipe that poll found ready, and closes it at its end.
template <class Consume>
void read_ready(Descriptor& pipe, const Consume& consume) {
  std::array<char, 1 << 16> chunk;  // NOLINT(*-member-init)
  const ssize_t count = read(pipe.number(), chunk.data(), chunk.size());
  if (count > 0) consume(std::string_view(chunk.data(), static_cast<std::size_t>(count)));
  if (count == 0) pipe.close();
}

}  // namespace

Child::Child(const Command& command, int memory_mb, std::function<void(std::string_view)> on_stderr)
    : on_stderr_(std::move(on_stderr)) {
  Pipe input;
  Pipe output;
  Pipe errors;
  std::array<int, 2> line{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, line.data()) != 0) throw_system_error();
  supervisor_line_ = Descriptor(line[0]);
  Descriptor far_end(line[1]);
  supervisor_ = start_supervisor(
      command, memory_mb, {input.out.number(), output.in.number(), errors.in.number(), line[1]});
  if (supervisor_ < 0) throw_system_error();
  far_end.close();

  read_report();
  if (end_ && end_->event == SupervisorReport::Event::not_started) {
    waitpid(supervisor_, nullptr, 0);
    const char* advice = end_->code == ENOEXEC ? "; a script needs a #! line" : "";
    throw InputError("cannot start {}: {}{}", quote(command.words[0]), system_reason(end_->code),
                     advice);
  }
  stdin_ = std::move(input.in);
  stdin_far_end_ = std::move(input.out);
  stdout_ = std::move(output.out);
  stderr_ = std::move(errors.out);
  fcntl(stdin_.number(), F_SETFL, O_NONBLOCK);
}

void Child::hang_up() {
  stdin_.close();
  stdout_.close();
  shutdown(supervisor_line_.number(), SHUT_WR);
  // A bot may have stopped its parent.
  kill(supervisor_, SIGCONT);
}

Child::~Child() {
  hang_up();
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void Child::send(std::string_view text) {
  not_reading_ = not_reading_ || input_.size() - written_ > max_unread_bytes;
  if (not_reading_) return;
  input_.erase(0, std::exchange(written_, 0)).append(text);
  write_input();
}

void Child::write_input() {
  const ssize_t count = write(stdin_.number(), input_.data() + written_, input_.size() - written_);
  if (count > 0) written_ += static_cast<std::size_t>(count);
}

void Child::read_report() {
  SupervisorReport report;
  ssize_t count = 0;
  while ((count = read(supervisor_line_.number(), &report, sizeof report)) < 0 && errno == EINTR) {
  }
  // Without its supervisor, the system kills the bot.
  if (count != sizeof report) report = {SupervisorReport::Event::signalled, SIGKILL};
  if (report.event != SupervisorReport::Event::started) end_ = report;
}

void Child::transfer(Duration patience) {
  const bool wants_output = unfinished_line().find('\n') == std::string_view::npos;
  // Output is looked at first: then all that the program wrote to stderr before it is seen too.
  std::array<pollfd, 4> events{
      {{wants_output ? stdout_.number() : -1, POLLIN, 0},
       {stderr_.number(), POLLIN, 0},
       {written_ < input_.size() && !end_ ? stdin_.number() : -1, POLLOUT, 0},
       {end_ ? -1 : supervisor_line_.number(), POLLIN, 0}}};
  const timespec timeout{0, end_ ? 0 : patience.count()};
  const int ready = ppoll(events.data(), events.size(), &timeout, nullptr);
  drained_ = end_ && ready == 0;
  if (events[0].revents != 0) {
    read_ready(stdout_, [this](std::string_view bytes) { output_ += bytes; });
  }
  if (events[1].revents != 0) read_ready(stderr_, on_stderr_);
  if (events[2].revents != 0) write_input();
  if (events[3].revents != 0) read_report();
}

// Waiting goes in slices, and a slice is charged no more than its length. So if this process is
// stopped or starved, the program pays for one slice at most, and an answer that came meanwhile is
// in time.
template <class Check>
Child::Wait Child::wait_for(Duration limit, Duration slice, Check check) {
  constexpr Duration wake_up_delay = 1ms;
  constexpr Duration time_to_die = 250ms;
  if (not_reading_) return {Outcome::not_reading};
  Wait wait;
  Duration dying{};
  for (auto last = std::chrono::steady_clock::now();;) {
    const Duration patience = std::clamp(limit - wait.spent, Duration(0), slice);
    const bool output_waits = unfinished_line().find('\n') != std::string_view::npos;
    transfer(output_waits ? Duration(0) : patience);
    const auto now = std::chrono::steady_clock::now();
    const Duration step =
        std::min<Duration>(now - std::exchange(last, now), patience + wake_up_delay);
    wait.spent += step;
    if (!stdout_.is_open() || end_) dying += step;

    if (check(wait)) {
      wait.spent = std::clamp(limit - 1ns, Duration(0), wait.spent);
      return wait;
    }
    if (drained_ || dying > time_to_die) return {Outcome::ended, wait.spent};
    // The last look, without patience, comes after the limit has passed.
    if (patience == Duration(0) && stdout_.is_open() && !end_) return {Outcome::late, wait.spent};
  }
}

Child::Wait Child::read_line(Duration limit) {
  output_.erase(0, std::exchange(consumed_, 0));
  return wait_for(limit, 10ms, [this](Wait& wait) {
    const std::size_t end = output_.find('\n');
    if (std::min(end, output_.size()) > max_line_bytes) {
      wait.outcome = Outcome::line_too_long;
      return true;
    }
    if (end == std::string::npos) return false;
    wait.line = std::string_view(output_).substr(0, end);
    consumed_ = end + 1;
    return true;
  });
}

Child::Wait Child::wait_until_reading(Duration limit) {
  return wait_for(limit, 500us,
                  [this](Wait& /*wait*/) { return has_read_all() || !unfinished_line().empty(); });
}

Child::Wait Child::flush(Duration limit) {
  return wait_for(limit, 10ms, [this](Wait& /*wait*/) { return written_ == input_.size(); });
}

bool Child::finish(Duration limit) {
  stdin_.close();
  // A program may close its output some time before it ends.
  for (Duration spent{}; !drained_ && spent < limit;) {
    spent += wait_for(limit, 10ms, [](Wait& /*wait*/) { return false; }).spent;
  }
  return end_ && end_->event == SupervisorReport::Event::exited && end_->code == 0;
}

bool Child::has_read_all() const {
  int unread = 0;
  return ioctl(stdin_far_end_.number(), FIONREAD, &unread) == 0 && unread == 0;
}

std::string Child::how_it_ended() const {
  if (!end_) return "closed its standard output";
  switch (end_->event) {
    case SupervisorReport::Event::exited:
      if (const int number = end_->code - 128; number > 0 && number < SIGRTMIN) {
        return fmt::format(
            "exited with status {}, by which a shell or a sandbox reports signal {} ({})",
            end_->code, number, strsignal(number));
      }
      return fmt::format("exited with status {}", end_->code);
    case SupervisorReport::Event::out_of_memory:
      return fmt::format("used more than its {} MB of memory, and was killed", end_->code);
    default: return fmt::format("was killed by signal {} ({})", end_->code, strsignal(end_->code));
  }
}

std::string first_line_of(const Command& command) {
  std::string complaint;
  Child child(command, 0, [&](std::string_view bytes) {
    if (complaint.size() < 1000) complaint += clipped(bytes, 1000);
  });
  const Child::Wait wait = child.read_line(30s);
  if (wait.outcome == Child::Outcome::done) return std::string(wait.line);
  if (!trimmed(complaint).empty()) throw InputError("{}", trimmed(complaint));
  throw InputError("it {}",
                   wait.outcome == Child::Outcome::ended ? child.how_it_ended() : "did not answer");
}

}  // namespace landgrab
