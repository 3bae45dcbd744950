#include "process/deferred_library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <stdexcept>

namespace landgrab {

void* deferred_function(const char* library, const char* name) {
  void* loaded = dlopen(library, RTLD_LAZY);
  void* function = loaded == nullptr ? nullptr : dlsym(loaded, name);
  if (function != nullptr) return function;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has its own message.
  throw std::runtime_error(fmt::format("this needs the library {}: {}", library, dlerror()));
}

}  // namespace landgrab
