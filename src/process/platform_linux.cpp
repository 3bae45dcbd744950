#include <fmt/format.h>
#include <sched.h>
#include <sys/mman.h>

#include "process/platform.hpp"

namespace landgrab::platform {

std::filesystem::path own_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::vector<int> allowed_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {0};
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

bool pin_this_thread(int core) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core, &only);
  return sched_setaffinity(0, sizeof only, &only) == 0;
}

TemporaryFile::TemporaryFile()
    : descriptor_(memfd_create("landgrab", MFD_CLOEXEC)),
      path_(fmt::format("/proc/self/fd/{}", descriptor_.number())) {
  if (descriptor_.is_open()) return;
  throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
}

TemporaryFile::~TemporaryFile() = default;

}  // namespace landgrab::platform
