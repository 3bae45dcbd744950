// The numbers that a bot reports about itself on standard error, in the syntax of psyleague and
// cgarena.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "match/spectator.hpp"

namespace landgrab {

/// "[TDATA] name = value" is about the game, and "[PDATA] name = value" about the bot. "[PDATA+]"
/// adds up, and "[PDATA][12]" is about one turn.
struct DataLine {
  bool is_about_bot = false;
  bool adds = false;
  std::optional<int> turn;
  std::string_view name;
  std::string_view value;

  /// Empty for any other line.
  static std::optional<DataLine> parse(std::string_view line);
};

/// Each seat's numbers for a whole game, by name.
using Figures = PerSeat<std::map<std::string, double>>;

class FigureRecorder final : public Spectator {
 public:
  static constexpr std::size_t most_names = 16;
  static constexpr std::size_t most_name_bytes = 64;

  void turn_played(const PublicState& state, int turn, std::span<const Answer> answers) override;
  const Figures& figures() const { return figures_; }

 private:
  Figures figures_;
};

}  // namespace landgrab
