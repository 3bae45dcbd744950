// `landgrab worker`, which plays games on another machine, and the JSON Lines that it exchanges.

#pragma once

#include <functional>
#include <istream>

#include "arena/run/job.hpp"
#include "match/external/bot_files.hpp"

namespace landgrab {

/// What must be the same on a worker as on the machine that sends it games.
struct Requirements {
  const AnyGame* game = nullptr;
  std::vector<std::string> bots;
  std::vector<BotFile> files;
  LaunchOptions launch;

  Json to_json() const;
};

Json job_to_json(const Job& job);
/// Throws InputError.
JobResult job_result_from_json(const Json& object);

/// Reads a line of Requirements and then one Job a line, and answers each job with its JobResult.
/// Throws an InputError that names the difference if this machine does not meet the requirements.
void work(Games games, std::istream& input, const std::function<void(const Json&)>& answer);

}  // namespace landgrab
