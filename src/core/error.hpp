#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace landgrab {

/// A wrong call or bad input: the user can mend it, and the program exits with status 2.
/// The message is one line that names the cause.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace landgrab
