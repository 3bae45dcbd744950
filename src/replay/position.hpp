// A board to play on from, as a file. docs/positions.md describes the format.

#pragma once

#include <map>
#include <memory>
#include <string>

#include "replay/replay_reader.hpp"

namespace landgrab {

inline constexpr std::string_view position_format = "landgrab-position";
inline constexpr int position_version = 1;

struct Position {
  /// Options as text, by name, which replace the file's. Those of another game are passed over.
  using Overrides = std::map<std::string, std::string>;

  // Each throws InputError unless the position is whole and fits its game.
  static Position read(Games games, const std::string& path, const Overrides& overrides = {});
  static Position from_json(Games games, const Json& given, const Overrides& overrides = {});
  /// At the replay's current turn.
  static Position of(Games games, const ReplayReader& replay);

  /// Sets the options and the board. Throws InputError if the position is of another game.
  void start(const AnyGame& wanted, Fixture& fixture) const;

  /// The file, laid out for an editor.
  std::string text() const;

  const AnyGame* game = nullptr;
  Settings options;
  /// The file's object, whose further keys are the game's own.
  std::shared_ptr<const Json> board;
  /// Set up on that board.
  std::unique_ptr<Playback> playback;
};

}  // namespace landgrab
