#include "serve/file_version.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "core/text.hpp"
#include "io/line_reader.hpp"
#include "process/writer_lock.hpp"

namespace landgrab::serve {
namespace {

/// The end of a replay has its result, and in a gzip file the checksum of all the rest.
std::uint32_t checksum_of_end(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const auto size = std::clamp<std::streamoff>(file.tellg(), 0, 4096);
  std::string bytes(size, '\0');
  file.seekg(-size, std::ios::end).read(bytes.data(), size);
  return checksum(bytes);
}

}  // namespace

std::string modification_stamp(const std::string& path) {
  std::string stamp;
  for (const std::string& name : {path, path + "-wal"}) {
    struct stat status {};
    // A reader of a database makes an empty log, which changes nothing.
    if (stat(name.c_str(), &status) != 0 || status.st_size == 0) continue;
    stamp += fmt::format("{}:{}:{}.{};", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec);
  }
  return stamp;
}

std::string replay_version_of(const std::string& path) {
  const bool is_live = is_being_written(path.c_str());
  LineReader input(path);
  const auto header = input.located([&] { return input.next(); });
  // The writer may have yet to finish the header.
  if (!header || input.ended_abruptly()) return "";
  std::string version = fmt::format("{:08x}", checksum(*header));
  if (!is_live) version += fmt::format("{:08x}", checksum_of_end(path));
  return version;
}

bool has_replay_version(const std::string& path, const std::string& version) {
  return replay_version_of(path).starts_with(version);
}

}  // namespace landgrab::serve
