// Between landgrab and each bot stands a supervisor: a small process that starts the bot, watches
// its memory, and kills it with all its descendants once landgrab hangs up. Dying hangs up too, so
// this works even after SIGKILL.

#pragma once

#include <sys/types.h>

#include <array>

#include "process/command.hpp"

namespace landgrab {

/// What a supervisor sends over its line: first `started` or `not_started`, later how the bot
/// ended.
struct SupervisorReport {
  enum class Event { started, not_started, exited, signalled, out_of_memory };

  Event event = Event::started;
  /// An errno, an exit status or a signal.
  int code = 0;
};

/// `descriptors` are the bot's standard input, output and error, and the supervisor's end of its
/// line, a socket. Returns the supervisor, which the caller must wait for, or -1 with errno set.
pid_t start_supervisor(const Command& command, int memory_mb, std::array<int, 4> descriptors);

}  // namespace landgrab
