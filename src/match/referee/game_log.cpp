#include "match/referee/game_log.hpp"

#include <nlohmann/json.hpp>

#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "match/referee/custom_game.hpp"

namespace landgrab::custom {
namespace {

/// For one seat's input, or output, in one turn. It keeps a line of the replay within its limit.
constexpr std::size_t most_noted_bytes = 256 << 10;

class LogPlayback final : public Playback {
 public:
  explicit LogPlayback(int players) : players_(players) {}

  void apply(const Json& record) override {
    events_.clear();
    for (int seat = 0; seat < players_; ++seat) {
      add(fmt::format("to seat {}", seat),
          as_list(member(record, "input"), "input", players_)[seat]);
      add(fmt::format("from seat {}", seat),
          as_list(member(record, "output"), "output", players_)[seat]);
    }
    add("referee", member(record, "referee"));
  }

  std::vector<std::string> events() const override { return events_; }
  Frame frame() const override { refuse_without_rules("a board"); }
  Json position() const override { refuse_without_rules("a position"); }
  void set_up(const Json& /*position*/) override { refuse_without_rules("a position"); }

 private:
  void add(std::string_view who, const Json& text) {
    for (const std::string_view line : split(as_text(text, "a log"), '\n')) {
      if (!line.empty()) events_.push_back(fmt::format("{}: {}", who, printable(line)));
    }
  }

  int players_;
  std::vector<std::string> events_;
};

}  // namespace

GameLog::GameLog(const Fixture& fixture, Spectators spectators)
    : spectators_(spectators),
      players_(static_cast<int>(fixture.bots.size())),
      result_{std::string(game_name), fixture.seed} {
  for (int seat = 0; seat < players_; ++seat) {
    result_.players.push_back({.bot = fixture.bots[seat], .name = fixture.seats[seat].name});
  }
  for (Spectator* spectator : spectators_) spectator->started(*this);
}

void GameLog::note(std::string& kept, std::string_view text) {
  distinguish_by(text);
  kept += clipped(text, most_noted_bytes - kept.size());
}

void GameLog::distinguish_by(std::string_view text) {
  digest_ = Random::derive(digest_, checksum(text));
}

void GameLog::end_turn() {
  ++result_.turns;
  for (int seat = 0; seat < players_; ++seat) {
    totals_[seat].add(result_.turns, answers_[seat], result_.players[seat]);
  }
  for (Spectator* spectator : spectators_) {
    spectator->turn_played(*this, result_.turns, std::span(answers_).first(players_));
  }
  inputs_ = {};
  outputs_ = {};
  referee_.clear();
  for (Answer& answer : answers_) answer.clear();
}

void GameLog::end_game(const PerSeat<Score>& scores) {
  scores_ = scores;
  end_turn();
  result_.ending = "referee";
  result_.set_scores(scores);
}

Result GameLog::publish() {
  for (Spectator* spectator : spectators_) spectator->finished(*this, result_);
  return result_;
}

Json GameLog::record() const {
  return {{"input", std::vector(inputs_.begin(), inputs_.begin() + players_)},
          {"output", std::vector(outputs_.begin(), outputs_.begin() + players_)},
          {"referee", referee_}};
}

std::unique_ptr<Playback> log_playback(int players) {
  return std::make_unique<LogPlayback>(players);
}

void refuse_without_rules(std::string_view what) {
  throw InputError(
      "{} needs the game's rules, and only its referee knows those of a custom game; `landgrab "
      "view` shows a replay's log",
      what);
}

}  // namespace landgrab::custom
