#pragma once

#include <string>
#include <vector>

#include "arena/store/run_reader.hpp"
#include "results/report.hpp"

namespace landgrab {

/// A database as one audience may see it. Every name, command, path and bot's text in a report
/// passes through here, so this is the only place that decides what is private.
class ReportSource {
 public:
  /// `everyone` sees nothing that a bot wrote, and no command line or path.
  enum class Audience { owner, everyone };

  // NOLINTNEXTLINE(google-explicit-constructor): a reader alone is the owner's view.
  ReportSource(const RunReader& reader, Audience audience = Audience::owner);

  const RunReader& reader() const { return reader_; }
  const GameInfo& game() const { return reader_.game().info(); }

  /// In public, an outside bot that was given no name goes by its file's name.
  std::string name_of(int entrant) const;
  /// In public, empty for a bot that has files.
  std::string bot_string_of(int entrant) const;
  /// Empty unless the variant starts from a position. In public it is "position 1" and so on.
  std::string position_of(int variant) const;
  /// What the referee noticed about bots, such as that one prints two lines a turn.
  std::vector<std::string> bot_warnings() const;
  /// Empty unless some bot's files have changed, so that a command may not repeat its game.
  std::string changed_files_warning() const;

  FailureRow failure(const GameRow& game, int seat, const PlayerResult& player) const;
  /// `failure` without its `game`, which is costly to make.
  FailureRow failure_cause(const GameRow& game, int seat, const PlayerResult& player) const;
  /// Throws InputError if there is no such game.
  StoredGame stored_game(std::int64_t number) const;

 private:
  GameReference reference_to(const GameRow& game) const;

  const RunReader& reader_;
  bool is_public_;
  /// By entrant. Empty for the owner.
  std::vector<std::string> public_names_;
};

}  // namespace landgrab
