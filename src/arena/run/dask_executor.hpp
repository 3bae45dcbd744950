#pragma once

#include <memory>
#include <string>

#include "arena/run/executor.hpp"
#include "arena/run/worker.hpp"

namespace landgrab {

/// Plays on the workers of a Dask scheduler, through dask_driver.py. Throws InputError if Dask is
/// not installed, the scheduler does not answer, or a worker does not meet the requirements; so
/// does `play`, for a worker that joins later. `on_idle` is called when the cluster has no worker.
std::unique_ptr<Executor> connect_to_dask(const std::string& address,
                                          const Requirements& requirements,
                                          std::function<void()> on_idle);

}  // namespace landgrab
