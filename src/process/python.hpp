// The search for a Python interpreter.

#pragma once

#include <string>
#include <vector>

namespace landgrab {

struct Python {
  /// An absolute path.
  std::string program;
  /// Its installation, and its virtual environment if it has one.
  std::vector<std::string> folders;
};

/// Returns the interpreter `chosen` (a path or a program's name), or if that is empty, the first
/// `python3` that has all of `modules`. It looks in landgrab's own Python environment, then on the
/// PATH, then in /usr/bin. Answers are cached. Throws a MachineError that ends with `advice`.
Python find_python(const std::string& chosen, const std::vector<std::string>& modules,
                   const std::string& advice);

}  // namespace landgrab
