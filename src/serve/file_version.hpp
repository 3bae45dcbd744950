// Short texts that tell whether a file is still the one that a page saw.

#pragma once

#include <string>

namespace landgrab::serve {

/// Changes whenever the file, or a database's write-ahead log beside it, is written.
std::string modification_stamp(const std::string& path);

/// Identifies the game in a replay by its content, so it survives a copy. For a replay that is
/// still being written it covers only the header.
std::string replay_version_of(const std::string& path);

/// Whether the file still holds the game that had this version.
bool has_replay_version(const std::string& path, const std::string& version);

}  // namespace landgrab::serve
