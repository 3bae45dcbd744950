// What a league's outside bots run on. If that changes, their failures may not be their own.

#pragma once

#include <string>
#include <vector>

#include "core/game.hpp"
#include "match/launch.hpp"

namespace landgrab {

/// The path of the interpreter that this game's Python bots get with no --python, or "".
std::string usual_interpreter(const GameInfo& game);

/// The interpreter and its packages, as they are now.
struct Runtime {
  /// Asks the interpreter, which takes some 20 ms. One that does not start is no error here.
  static Runtime of(const LaunchOptions& launch);

  /// Changes with the interpreter, with anything that it can import, and with the confinement.
  std::string digest;
  /// Such as "numpy 1.24.2", in order.
  std::vector<std::string> packages;
  /// Where the interpreter is installed.
  std::vector<std::string> folders;
};

/// The packages of a requirements.txt: at least one, such as "numpy>=1.24". Throws InputError.
std::vector<std::string> read_requirements(const std::string& path);

/// Throws InputError unless the interpreter has each of those packages.
void check_packages(const LaunchOptions& launch, const std::vector<std::string>& packages);

}  // namespace landgrab
