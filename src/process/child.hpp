#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/seats.hpp"
#include "process/command.hpp"
#include "process/descriptor.hpp"
#include "process/supervisor.hpp"

namespace landgrab {

/// A running program that is spoken to line by line. Whatever it does, no call here outlasts its
/// limit or uses memory without bound. It dies with this object, or with this process.
class Child {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{2} << 20;
  static constexpr std::size_t max_unread_bytes = std::size_t{16} << 20;

  enum class Outcome { done, late, ended, line_too_long, not_reading };

  struct Wait {
    Outcome outcome = Outcome::done;
    /// Leaves out time in which this process was stalled. Below the limit when done.
    Duration spent{};
    /// Without its line end; valid until the next call.
    std::string_view line;
  };

  /// `on_stderr` is called during waits. Throws InputError if the program cannot be started.
  Child(const Command& command, int memory_mb, std::function<void(std::string_view)> on_stderr);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// Never blocks: what the pipe does not take at once goes out during waits.
  void send(std::string_view text);

  Wait read_line(Duration limit);
  /// Until the program has read what it was sent, or has written something.
  Wait wait_until_reading(Duration limit);

  /// Until the pipe has taken all that was sent.
  Wait flush(Duration limit);
  /// Ends the program's input, and waits for it to end. Returns whether it did so with status 0.
  bool finish(Duration limit);

  /// Ends the program without waiting for that, as the destructor does.
  void hang_up();

  /// Whether the program has taken all that was sent.
  bool has_read_all() const;
  /// Output that no line end has followed yet.
  std::string_view unfinished_line() const { return std::string_view(output_).substr(consumed_); }
  /// After Outcome::ended: "exited with status 3", and the like.
  std::string how_it_ended() const;

 private:
  template <class Check>
  Wait wait_for(Duration limit, Duration slice, Check check);
  void transfer(Duration patience);
  void write_input();
  void read_report();

  std::function<void(std::string_view)> on_stderr_;
  Descriptor stdin_;
  /// Held open, so that writing to a dead program raises no SIGPIPE.
  Descriptor stdin_far_end_;
  Descriptor stdout_;
  Descriptor stderr_;
  Descriptor supervisor_line_;
  pid_t supervisor_ = -1;
  std::string input_;
  std::size_t written_ = 0;
  bool not_reading_ = false;
  std::string output_;
  std::size_t consumed_ = 0;
  std::optional<SupervisorReport> end_;
  bool drained_ = false;
};

/// Runs a command that ought to print one line, and returns that. Throws an InputError, with the
/// command's own complaint, if it does not.
std::string first_line_of(const Command& command);

}  // namespace landgrab
