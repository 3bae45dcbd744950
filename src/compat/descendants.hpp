// Functions on a process's descendants, as they were released.

#pragma once

#include "process/platform.hpp"

namespace landgrab {

inline bool kill_children_of(pid_t parent) { return platform::kill_children(parent); }

inline std::int64_t descendants_kilobytes(pid_t ancestor) {
  return platform::usage_below(ancestor).memory_kilobytes;
}

}  // namespace landgrab
