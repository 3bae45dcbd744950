#pragma once

#include "core/game.hpp"
#include "core/notes.hpp"
#include "io/line_reader.hpp"

namespace landgrab {

/// A bot's end of a protocol, on this process's standard streams.
class StandardStreams final : public LineChannel {
 public:
  std::optional<std::string_view> read_line() override { return input_.next(); }
  void write_line(std::string_view line) override;
  static void write_drawings(const Notes& notes);

  const LineReader& input() const { return input_; }

 private:
  LineReader input_{"-"};
};

}  // namespace landgrab
