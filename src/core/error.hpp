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

  /// Puts "CONTEXT: " before the message, so that `throw;` can pass on any subclass.
  void add_context(std::string_view context) {
    std::runtime_error::operator=(std::runtime_error(fmt::format("{}: {}", context, what())));
  }
};

/// The machine is at fault and no bot is: a full disk, a missing interpreter, a deleted cache.
class MachineError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace landgrab
