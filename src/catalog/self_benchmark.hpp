#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace landgrab {

/// This machine's speed on fixed work that needs no files. The programs under bench/ compare with
/// peers.
struct SelfBenchmark {
  struct Figure {
    std::string work;
    double microseconds = 0;
  };

  static SelfBenchmark run();

  std::string instruction_set;
  std::vector<Figure> figures;
  /// A checksum over every turn of fixed games. It changes when the rules or the bots do.
  std::uint32_t signature = 0;
};

}  // namespace landgrab
