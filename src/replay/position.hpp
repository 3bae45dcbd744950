// A position is a board, saved as a file, from which a game can start. docs/positions.md describes
// the format.

#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "replay/replay_reader.hpp"

namespace landgrab {

inline constexpr std::string_view position_format = "landgrab-position";
inline constexpr int position_version = 1;
/// The most positions in one folder.
inline constexpr std::size_t max_positions = 1000;

struct Position {
  /// Option values by name, which replace those in the file. Another game's options are ignored.
  using Overrides = std::map<std::string, std::string>;

  // Each throws InputError unless the position is complete and valid for its game.
  static Position read(Games games, const std::string& path, const Overrides& overrides = {});
  static Position from_json(Games games, const Json& given, const Overrides& overrides = {});
  /// The one position at `path`, or if that is a folder, each of its .json files in order of name.
  /// All must be of one game and one number of players.
  static std::vector<Position> read_all(Games games, const std::string& path,
                                        const Overrides& overrides = {});
  /// The board after the replay's current turn.
  static Position of(Games games, const ReplayReader& replay);

  /// Sets the fixture's options and board. Throws InputError if the position is of another game.
  void start(const AnyGame& wanted, Fixture& fixture) const;

  /// The contents of the position's file, laid out for editing.
  std::string text() const;

  const AnyGame* game = nullptr;
  Settings options;
  /// The file's JSON object, with the options filled in.
  std::shared_ptr<const Json> board;
  /// Its `frame` shows the board.
  std::unique_ptr<Playback> playback;
  /// The number of seats, and the score that each has so far.
  int players = 0;
  PerSeat<Score> scores{};
  /// The file that the position was read from, if any.
  std::string path;
};

}  // namespace landgrab
