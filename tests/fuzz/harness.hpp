// What the libFuzzer targets share. Any input must be accepted or get an InputError, and what is
// accepted must be safe to use. A folder seeds/NAME makes the function fuzz_NAME a target.
#pragma once

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "process/descriptor.hpp"

namespace landgrab {

template <class Work>
void unless_refused(Work work) {
  try {
    work();
  } catch (const InputError&) {
    // That is a right answer too.
  }
}

/// A path that gives these bytes, until the next call.
inline std::string file_of(std::string_view bytes) {
  static const Descriptor file(memfd_create("input", 0));
  if (ftruncate(file.number(), 0) != 0 ||
      pwrite(file.number(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
    std::abort();
  }
  return fmt::format("/proc/self/fd/{}", file.number());
}

inline int run(void (&target)(std::string_view), const char* data, std::size_t size) {
  target({data, size});
  return 0;
}

}  // namespace landgrab
