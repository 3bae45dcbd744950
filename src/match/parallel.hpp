#pragma once

#include <functional>

namespace landgrab {

/// The cores that this process may run on.
int available_cores();

/// Calls job(0) to job(count - 1), starting them in that order, on at most `threads` threads of
/// which the caller's is one. Rethrows a job's exception once all have ended.
void run_in_parallel(int count, int threads, const std::function<void(int)>& job);

}  // namespace landgrab
