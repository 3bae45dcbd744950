#include "arena/report/report_source.hpp"

#include <fmt/format.h>

#include <map>

#include "arena/run/repeat_command.hpp"
#include "core/text.hpp"
#include "results/public_name.hpp"

namespace landgrab {

ReportSource::ReportSource(const RunReader& reader, Audience audience)
    : reader_(reader), is_public_(audience == Audience::everyone) {
  if (!is_public_) return;
  std::map<std::string, int> uses;
  for (const Entrant& entrant : reader.entrants()) {
    if (entrant.has_name() || names_no_file(reader.game(), entrant.bot)) ++uses[entrant.label];
  }
  for (const Entrant& entrant : reader.entrants()) {
    if (entrant.has_name() || names_no_file(reader.game(), entrant.bot)) {
      public_names_.push_back(entrant.label);
      continue;
    }
    const std::string stem = public_name(reader.game(), entrant.bot);
    std::string name = stem;
    if (int& copies = uses[stem]; ++copies > 1) {
      while (uses[name = fmt::format("{}#{}", stem, copies)]++ > 0) ++copies;
    }
    public_names_.push_back(std::move(name));
  }
}

std::string ReportSource::name_of(int entrant) const {
  return is_public_ ? public_names_[entrant] : reader_.entrants()[entrant].label;
}

std::string ReportSource::bot_string_of(int entrant) const {
  const std::string& bot = reader_.entrants()[entrant].bot;
  return !is_public_ || names_no_file(reader_.game(), bot) ? bot : "";
}

std::vector<std::string> ReportSource::bot_warnings() const {
  constexpr std::size_t most_listed = 10;
  // They may quote what a bot wrote.
  if (is_public_) return {};
  const std::vector<EntrantWarning> stored = reader_.warnings();
  std::vector<std::string> warnings;
  for (const auto& [entrant, text, seats, first_game] : stored) {
    if (warnings.size() == most_listed) {
      warnings.push_back(fmt::format("The database's table \"warnings\" has {} more.",
                                     stored.size() - most_listed));
      break;
    }
    warnings.push_back(fmt::format("{}, {} from game {} on: {}", name_of(entrant),
                                   counted(seats, "time"), first_game, text));
  }
  return warnings;
}

std::string ReportSource::position_of(int variant) const {
  std::string name = reader_.position_name(variant);
  return is_public_ && !name.empty() ? fmt::format("position {}", variant + 1) : name;
}

std::string ReportSource::changed_files_warning() const {
  return is_public_ ? "" : landgrab::changed_files_warning(reader_);
}

GameReference ReportSource::reference_to(const GameRow& game) const {
  GameReference reference{game.number};
  if (is_public_) return reference;
  reference.command = repeat_command(reader_, game);
  if (game.has_replay) reference.replay = reader_.replay_path(game.number);
  return reference;
}

FailureRow ReportSource::failure_cause(const GameRow& game, int seat,
                                       const PlayerResult& player) const {
  FailureRow row{{}, seat, name_of(game.entrants[seat]), player.status};
  row.turn = player.status == Status::ok ? player.first_error_turn : player.failed_turn;
  row.errors = player.errors;
  if (is_public_) return row;
  row.detail = player.status == Status::ok ? player.first_error : player.detail;
  row.last_stderr = player.last_stderr;
  return row;
}

FailureRow ReportSource::failure(const GameRow& game, int seat, const PlayerResult& player) const {
  FailureRow row = failure_cause(game, seat, player);
  row.game = reference_to(game);
  return row;
}

StoredGame ReportSource::stored_game(std::int64_t number) const {
  Result result = reader_.result(number);
  const GameRow game = reader_.find(number).value();
  if (is_public_) {
    // Member by member, so that a member that is added later stays private.
    Result shown{result.game, result.seed, result.turns, result.ending};
    for (int seat = 0; const PlayerResult& player : result.players) {
      shown.players.push_back(
          {name_of(game.entrants[seat++]), player.score, player.rank, player.status});
      shown.players.back().failed_turn = player.failed_turn;
    }
    result = std::move(shown);
  }
  return {reference_to(game), std::move(result), reader_.variants()[game.variant]};
}

}  // namespace landgrab
