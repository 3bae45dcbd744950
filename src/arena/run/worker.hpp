// Games on another machine: what is sent there and back, as JSON Lines, and the end that plays.

#pragma once

#include <functional>
#include <istream>

#include "arena/run/job.hpp"
#include "match/external/bot_files.hpp"

namespace landgrab {

/// What a worker must have the same as we do.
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

/// Reads a line of requirements and then a job a line, and answers each job with the played game.
/// Throws an InputError that names the difference if this machine does not meet the requirements.
void work(Games games, std::istream& input, const std::function<void(const Json&)>& answer);

}  // namespace landgrab
