// Flags that several commands share.

#pragma once

#include <CLI/CLI.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "match/any_game.hpp"
#include "match/seed.hpp"

namespace landgrab::cli {

/// Adds a flag whose text is kept as given: our own parsers give better messages than CLI11's, and
/// do not read "010" as octal.
CLI::Option* add_text_flag(CLI::App& app, const std::string& name, std::optional<std::string>& text,
                           const std::string& placeholder, const std::string& help);

/// Throws an InputError that names the flag.
int whole_number(std::string_view flag, const std::string& text, int low, int high);

/// The positional GAME, and a flag for each option of each game.
class GameFlags {
 public:
  void declare(CLI::App& app);
  /// The heading of a game's options in the help.
  static std::string group_of(const AnyGame& game);

  // Each throws InputError.
  const AnyGame& game() const;
  /// The options that were given, as text. Refuses those of another game.
  std::map<std::string, std::string> given() const;
  Settings options() const;

 private:
  std::string game_;
  std::map<std::string, std::optional<std::string>> texts_;
  std::map<std::string, std::optional<std::string>> referee_flags_;
  std::vector<std::string> referee_options_;
};

/// How outside bots are started.
class LaunchFlags {
 public:
  void declare(CLI::App& app);
  /// Throws InputError.
  LaunchOptions launch() const;

 private:
  LaunchOptions launch_;
  std::optional<std::string> memory_mb_;
  std::optional<std::string> start_seconds_;
  std::optional<std::string> exit_seconds_;
  std::optional<std::string> core_wait_seconds_;
  std::optional<std::string> max_processes_;
  std::optional<std::string> precomp_mb_;
};

/// --name, --clock and --precomp, each of which takes SEAT:VALUE.
class SeatFlags {
 public:
  void declare(CLI::App& app);
  /// Throws InputError.
  void apply(Fixture& fixture) const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> clocks_;
  std::vector<std::string> precomp_folders_;
};

}  // namespace landgrab::cli
