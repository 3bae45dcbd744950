#include "arena/run/replay_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

namespace landgrab {
namespace {

constexpr const char* unfinished_ending = ".part";

}  // namespace

ReplayFolder::ReplayFolder(const RunReader& run)
    : run_(run),
      existed_(!run.path().empty() && std::filesystem::is_directory(run.replay_folder())) {}

std::string ReplayFolder::set_aside() {
  namespace fs = std::filesystem;
  const std::string folder = run_.replay_folder();
  if (!existed_ || fs::is_empty(folder)) return "";
  std::string aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number) {
    aside = fmt::format("{}.old-{}.replays", run_.path(), number);
  }
  fs::rename(folder, aside);
  existed_ = false;
  return aside;
}

std::string ReplayFolder::temporary_path(std::int64_t number) const {
  return run_.replay_path(number) + unfinished_ending;
}

void ReplayFolder::settle(std::int64_t number, bool has_replay) const {
  if (has_replay) {
    std::filesystem::rename(temporary_path(number), run_.replay_path(number));
  } else if (existed_) {
    unlink(run_.replay_path(number).c_str());
  }
}

void ReplayFolder::remove_unfinished() const {
  namespace fs = std::filesystem;
  if (run_.path().empty()) return;
  std::error_code error;
  std::error_code ignored;
  const fs::path folder = run_.replay_folder();
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    if (file->path().extension() == unfinished_ending) fs::remove(file->path(), ignored);
  }
  rmdir(folder.c_str());  // Only if it is empty.
}

}  // namespace landgrab
