#include "course/team_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "course/marks.hpp"
#include "course/submissions.hpp"

namespace landgrab {
namespace {

constexpr std::size_t replays_behind_a_mark = 5;

void add_worst_games(const std::string& grading, std::vector<GradedSeat> seats,
                     TeamExtras& extras) {
  std::ranges::stable_sort(seats, std::greater(), [](const GradedSeat& own) {
    return std::pair(own.row["status"] != "ok", own.game.deficit(own.seat));
  });
  for (const GradedSeat& own : seats) {
    const std::string file =
        fmt::format("games/{}-{}p-{}.html", grading, own.game.players, own.game.number);
    auto replay = std::ranges::find(extras.replays, file, &TeamExtras::Replay::file);
    if (replay == extras.replays.end()) {
      if (extras.replays.size() == replays_behind_a_mark) continue;
      replay = extras.replays.insert(replay, {file, own.database, own.game.number});
    }
    replay->own_seats[own.seat] = true;
  }
}

}  // namespace

std::map<std::string, std::vector<GradedSeat>> graded_seats(const League& league,
                                                            const GradingGames& grading) {
  const std::vector<BotVersion> versions = league.versions();
  std::map<std::string, std::vector<GradedSeat>> seats;
  for (const std::string& path : grading.databases) {
    const RunReader reader(std::array{&league.game()}, path);
    std::map<std::pair<std::int64_t, int>, std::string_view> failures;
    reader.for_each_failure({}, [&](const GameRow& game, int seat, const PlayerResult& player) {
      failures[{game.number, seat}] =
          player.status == Status::ok ? "error" : name_of(player.status);
    });
    reader.for_each_game([&](const GameRow& game) {
      std::vector<std::string> options;
      for (const auto& [name, value] : reader.variants()[game.variant].changes()) {
        options.push_back(fmt::format("{}={}", name, value));
      }
      std::vector<std::string> line_up;
      for (int seat = 0; seat < game.players; ++seat) {
        line_up.push_back(
            fmt::format("{}={}", reader.entrants()[game.entrants[seat]].label, game.scores[seat]));
      }
      for (int seat = 0; seat < game.players; ++seat) {
        const auto failure = failures.find({game.number, seat});
        Json row{{"players", game.players},
                 {"game", game.number},
                 {"seed", game.seed},
                 {"options", fmt::format("{}", fmt::join(options, " "))},
                 {"seat", seat},
                 {"score", game.scores[seat]},
                 {"place", game.place(seat)},
                 {"status", failure == failures.end() ? "ok" : failure->second},
                 {"scores", fmt::format("{}", fmt::join(line_up, " "))}};
        const BotVersion& version = versions.at(grading.entrants.at(game.entrants[seat]));
        seats[version.team].push_back({path, game, seat, std::move(row)});
      }
    });
  }
  return seats;
}

std::map<std::string, TeamExtras> team_extras(const League& league) {
  std::map<std::string, TeamExtras> extras;
  const std::vector<Submission> submissions = submissions_of(league);
  const std::vector<BotVersion> versions = league.versions();
  std::map<std::string, std::string> teams;
  for (const BotVersion& version : versions) teams[version.name] = version.team;
  for (const Submission& submission : submissions) {
    const std::string& team = teams.emplace(submission.name, submission.name).first->second;
    extras[team].files["receipts.txt"] += receipt_text(submission, versions) + '\n';
  }
  const std::vector<GradingGames> gradings = finished_gradings(league);
  for (const GradingGames& grading : gradings) {
    for (auto& [team, seats] : graded_seats(league, grading)) {
      std::vector<Json> rows;
      for (const GradedSeat& seat : seats) rows.push_back(seat.row);
      extras[team].files[fmt::format("grading-{}.csv", grading.name)] = csv_file(rows);
      if (&grading == &gradings.back())
        add_worst_games(grading.name, std::move(seats), extras[team]);
    }
  }
  return extras;
}

}  // namespace landgrab
