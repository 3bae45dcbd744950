// What the `league` commands of a course share.

#pragma once

#include <string>
#include <vector>

#include "cli/league.hpp"

namespace landgrab::cli {

/// Adds a positional argument that is required.
CLI::Option* add_word(CLI::App& app, const char* name, std::string& word, const char* help);
/// The objects' values under these keys.
std::string table_of(const Json& rows, const std::vector<std::string>& keys);

void add_submission_commands(CLI::App& league);
void add_marking_commands(CLI::App& league);

}  // namespace landgrab::cli
