// Running a program on the user's terminal, with no supervisor and no clock, as a debugger needs.

#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "process/command.hpp"
#include "process/descriptor.hpp"

namespace landgrab {

/// A program that shares this process's terminal. While it lives, Ctrl-C reaches it alone.
class ForegroundProcess {
 public:
  /// `streams` become the program's descriptors 0 to 4, and -1 leaves one closed. Throws
  /// InputError.
  ForegroundProcess(const Command& command, std::array<int, 5> streams);
  /// Kills the program if it is still running.
  ~ForegroundProcess();
  ForegroundProcess(const ForegroundProcess&) = delete;
  ForegroundProcess& operator=(const ForegroundProcess&) = delete;

  pid_t id() const { return id_; }
  bool has_ended();
  /// Waits for it to end. Returns "exited with status 3", and the like.
  std::string wait();
  /// After `wait`. A signal counts as 1.
  int exit_status() const;

 private:
  pid_t id_ = -1;
  std::optional<int> status_;
  void (*interrupt_handler_)(int) = nullptr;
};

/// This process's ends of the pipes to and from a program. No call here has a time limit.
class LinePipes {
 public:
  /// `far_end` reads the same pipe as `to` writes. Holding it prevents SIGPIPE.
  LinePipes(Descriptor to, Descriptor far_end, Descriptor from);

  /// Passes whatever arrives on `errors` to `show`, during the calls that wait.
  void follow_errors(Descriptor errors, std::function<void(std::string_view)> show);

  void send(std::string_view text) { unsent_ += text; }
  /// Empty once the program has closed its output. Throws InputError for an overlong line.
  std::optional<std::string> read_line();
  /// Waits until the program has read all that was sent, has written something, or has ended.
  void wait_until_read();
  /// Closes the program's input and output, and follows its errors until it has ended.
  void finish(ForegroundProcess& program);

 private:
  /// Returns whether any errors arrived.
  bool transfer(int timeout_ms);

  Descriptor to_;
  Descriptor far_end_;
  Descriptor from_;
  Descriptor errors_;
  std::function<void(std::string_view)> show_errors_;
  std::string unsent_;
  std::string received_;
};

}  // namespace landgrab
