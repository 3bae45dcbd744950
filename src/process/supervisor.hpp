// Each bot is started by a supervisor: a small process that enforces the bot's limits, and kills it
// with all its descendants once landgrab closes the socket between them. The system closes that
// socket when landgrab dies, so bots are cleaned up even after SIGKILL.

#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "process/command.hpp"

namespace landgrab {

/// The size of a file or folder to which a program may write.
struct DiskLimit {
  std::string path;
  int megabytes = 0;
  /// What a message calls it, such as "its folder".
  const char* name = "";

  /// Allocates nothing.
  bool is_exceeded(std::int64_t further_kilobytes = 0) const;
};

/// What a program and its descendants may use together. 0 means no limit.
struct ResourceLimits {
  int memory_mb = 0;
  /// Processes and threads.
  int processes = 0;
  std::vector<DiskLimit> disk;
};

/// What a supervisor sends over its socket: first `started` or `not_started`, later how the bot
/// ended.
struct SupervisorReport {
  enum class Event {
    started,
    not_started,
    exited,
    signalled,
    out_of_memory,
    too_many_processes,
    folder_too_large,
  };

  Event event = Event::started;
  /// An errno, an exit status, a signal, the limit that was passed, or a DiskLimit's index.
  int code = 0;
};

/// `descriptors` are the bot's standard input, output and error, and the supervisor's end of the
/// socket. Returns the supervisor, which the caller must wait for, or -1 with errno set.
pid_t start_supervisor(const Command& command, const ResourceLimits& limits,
                       std::array<int, 4> descriptors);

}  // namespace landgrab
