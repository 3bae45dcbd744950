#pragma once

#include <functional>
#include <memory>
#include <string>

#include "arena/run/executor.hpp"
#include "arena/run/worker.hpp"

namespace landgrab {

struct DaskOptions {
  /// The scheduler's address, or its scheduler file.
  std::string address;
  double connect_seconds = 5;
  /// Whether each batch of games stays on one core of its worker.
  bool pin = false;
  /// Called when the cluster has no worker.
  std::function<void()> on_idle;
  /// Called with a line that says why a worker is left out.
  std::function<void(const std::string&)> on_notice;
};

/// Plays on the workers of a Dask scheduler, through dask_driver.py. A worker that does not meet
/// the requirements is left out. Throws InputError if Dask is not installed or the scheduler does
/// not answer. This function and `play` also throw it when the only workers there are left out.
std::unique_ptr<Executor> connect_to_dask(const DaskOptions& options,
                                          const Requirements& requirements);

}  // namespace landgrab
