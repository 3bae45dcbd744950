// A process's descendants, as /proc tells. Nothing here allocates, so it is safe after a fork.

#pragma once

#include <sys/types.h>

#include <cstdint>

namespace landgrab {

/// Returns whether there were any.
bool kill_children_of(pid_t parent);

/// What all descendants hold in memory, not counting files that are mapped.
std::int64_t descendants_kilobytes(pid_t ancestor);

}  // namespace landgrab
