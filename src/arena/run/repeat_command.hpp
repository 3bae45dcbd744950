// The `landgrab play` command that plays a stored game again.

#pragma once

#include <string>

#include "arena/store/run_reader.hpp"

namespace landgrab {

std::string repeat_command(const RunReader& reader, const Pairing& pairing);

/// One line that says why such a command may now give another game, or "" if the bots are as they
/// were. It reads all of their files.
std::string changed_files_warning(const RunReader& reader);

}  // namespace landgrab
