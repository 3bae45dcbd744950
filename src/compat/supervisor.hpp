#pragma once

#include "process/supervisor.hpp"

namespace landgrab {

inline pid_t start_keeper(const Command& command, int memory_mb, std::array<int, 4> descriptors) {
  return start_supervisor(command, ResourceLimits{memory_mb}, descriptors);
}

}  // namespace landgrab
