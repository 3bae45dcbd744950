#include <map>

#include "league/simulated_league.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

using Scoring = SimulatedLeague::Scoring;

TEST(StrengthModel, RatingIntervalsCoverTheTruthAsOftenAsTheySay) {
  EXPECT_NEAR(interval_coverage(Scoring::places, {2, 3, 4}, 150, 200), 0.95, 0.02);
}

TEST(StrengthModel, ShareIntervalsCoverTheTruthAsOftenAsTheySay) {
  EXPECT_NEAR(interval_coverage(Scoring::points, {2, 3}, 150, 200), 0.95, 0.02);
}

RatedGame duel_of(int one, int other, float share, int variant) {
  const auto narrow = [](int value) { return static_cast<std::uint16_t>(value); };
  return {{narrow(one), narrow(other)}, {share, 1 - share}, 1, narrow(variant), 2, true};
}

TEST(StrengthModel, CorrectsForOpponentsSeatsAndVariants) {
  const auto repeated = [](const std::vector<std::pair<RatedGame, int>>& kinds) {
    std::vector<RatedGame> games;
    for (const auto& [game, count] : kinds) games.insert(games.end(), count, game);
    return games;
  };
  // Bot 2 takes 3/4 of the points, but only from bot 1, as bot 0 does too.
  auto found = estimate_strengths({{nobody, nobody, nobody}, {0}, {2}},
                                  repeated({{duel_of(0, 1, 0.75, 0), 50},
                                            {duel_of(1, 0, 0.25, 0), 50},
                                            {duel_of(2, 1, 0.75, 0), 9}}));
  EXPECT_NEAR(found[2].share.mean, 0.5, 0.002);
  // Equal bots, where the first seat takes 3/5, and bot 1 has mostly had it.
  found = estimate_strengths({{nobody, nobody}, {0}, {2}},
                             repeated({{duel_of(1, 0, 0.6, 0), 90}, {duel_of(0, 1, 0.6, 0), 10}}));
  EXPECT_NEAR(found[1].share.mean, 0.5, 0.002);
  // Each bot is the better one in one variant, and bot 1 has mostly played its own.
  found =
      estimate_strengths({{nobody, nobody}, {0}, {2}, 2}, repeated({{duel_of(1, 0, 0.7, 0), 40},
                                                                    {duel_of(0, 1, 0.3, 0), 40},
                                                                    {duel_of(1, 0, 0.3, 1), 10},
                                                                    {duel_of(0, 1, 0.7, 1), 10}}));
  EXPECT_NEAR(found[1].share.mean, 0.5, 0.002);
}

TEST(StrengthModel, KeepsACleanSweepFiniteAndUncertain) {
  std::vector<RatedGame> games;
  for (int game = 0; game < 20; ++game) {
    games.push_back(duel_of(game % 2, 1 - game % 2, game % 2 == 0 ? 1 : 0, 0));
  }
  const Estimate winner = estimate_strengths({{nobody, nobody}, {0, 1}, {2}}, games)[0].rating;
  EXPECT_GT(winner.mean, 200);
  EXPECT_LT(winner.high, 2000);
  EXPECT_GT(winner.high - winner.low, 200);
}

TEST(Matchmaker, PlacesANewcomerInAThirdOfTheGamesOfUniformPairing) {
  EXPECT_GT(newcomers_placed(false, 2, 150, 30), newcomers_placed(true, 2, 450, 30));
}

TEST(Matchmaker, KeepsSeatsVariantsAndPlayerCountsEven) {
  SimulatedLeague league(1, Scoring::places, {2, 3, 4}, 5);
  for (int bot = 0; bot < 7; ++bot) league.add(bot == 0 ? -20 : 0.3 * bot);
  league.play(3600);
  std::map<int, int> by_count;
  std::map<int, int> by_bot;
  std::map<std::tuple<int, int, int>, int> by_seat;
  std::map<std::pair<int, int>, int> by_variant;
  for (const GameRow& game : league.games) {
    ++by_count[game.players];
    for (int seat = 0; seat < game.players; ++seat) {
      ++by_bot[game.entrants[seat]];
      ++by_seat[{game.entrants[seat], game.players, seat}];
      ++by_variant[{game.entrants[seat], game.variant}];
    }
  }
  for (const auto& [players, games] : by_count) EXPECT_NEAR(games, 1200, 4);
  for (const auto& [key, games] : by_seat) {
    EXPECT_NEAR(games, (by_seat[{std::get<0>(key), std::get<1>(key), 0}]), 1);
  }
  for (const auto& [key, games] : by_variant) EXPECT_NEAR(games, by_bot[key.first] / 5.0, 20);
  // A bot that always loses is never certain, and must not take all the games for that.
  EXPECT_LT(by_bot[0], 2.5 * by_bot[3]);
}

TEST(Matchmaker, PrefersCloseOpponents) {
  SimulatedLeague league(2, Scoring::places, {2});
  for (int bot = 0; bot < 10; ++bot) league.add(0.7 * bot);
  league.play(2000);
  const auto close = std::ranges::count_if(league.games, [](const GameRow& game) {
    return std::abs(game.entrants[0] - game.entrants[1]) <= 2;
  });
  EXPECT_GT(close, 1400);  // Uniform pairing gives 17 pairs of 45, or 756.
}

TEST(Matchmaker, PlaysReplacedVersionsOnlyToKeepTheScale) {
  const auto old_games = [](int replaced) {
    SimulatedLeague league(3, Scoring::places, {2});
    for (int bot = 0; bot < 3; ++bot) league.add(0);
    league.play(300);
    for (int bot = 0; bot < replaced; ++bot) league.add(1, bot);
    league.play(1500);
    const Estimate rating = league.estimate()[3].rating;
    EXPECT_NEAR(rating.mean, league.true_rating(3), 100);
    EXPECT_LT(rating.high - rating.low, 200);
    return std::count_if(league.games.begin() + 300, league.games.end(), [&](const GameRow& game) {
      return std::min(game.entrants[0], game.entrants[1]) < replaced;
    });
  };
  EXPECT_EQ(old_games(2), 0);
  EXPECT_EQ(old_games(3), 200);
}

}  // namespace
}  // namespace landgrab
