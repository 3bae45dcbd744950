#include "bots/voronoi/grandmaster/grandmaster.hpp"

#include <gmock/gmock.h>

#include <string>

#include "bots/voronoi/skirmish.hpp"
#include "catalog/catalog.hpp"

namespace landgrab::voronoi {
namespace {

TEST(VoronoiGrandmaster, OutscoresThreeChampions) {
  const AnyGame& game = game_named("voronoi");
  constexpr int games = 4;
  double share = 0;
  for (Seed seed = 1; seed <= games; ++seed) {
    Fixture fixture{game.options().set_list("size=48,days=150,spawn=6,time-bank=1000000"), seed,
                    std::vector<std::string>(4, "champion:budget=50")};
    fixture.bots[seed % 4] = "grandmaster:budget=8";
    const Score score = game.play(fixture, {}).players[seed % 4].score;
    share += static_cast<double>(score) / (games * 150 * 48 * 48);
  }
  // An even share is 0.25, and it takes about 0.37.
  EXPECT_GT(share, 0.32);
}

TEST(VoronoiGrandmaster, PlaysBothRuleSetsOnTheSmallestAndLargestBoards) {
  const AnyGame& game = game_named("voronoi");
  for (const char* options : {"size=8,days=60,spawn=10", "size=8,days=60,spawn=10,rules=2022",
                              "size=128,days=220,spawn=20,rules=2022"}) {
    // On the smallest board, one lost unit may lose a game.
    int firsts = 0;
    for (int seat = 0; seat < seats; ++seat) {
      Fixture fixture{game.options().set_list(options).set("time-bank", "1000000"),
                      1,
                      {"wall", "squads", "raider"}};
      fixture.bots.insert(fixture.bots.begin() + seat, "grandmaster:budget=8");
      const PlayerResult result = game.play(fixture, {}).players[seat];
      EXPECT_EQ(result.status, Status::ok) << options;
      firsts += result.rank == 1 ? 1 : 0;
    }
    EXPECT_GE(firsts, 3) << options;
  }
}

TEST(VoronoiGrandmaster, BeatsTheSparringBotsWithItsNetworkAlone) {
  const AnyGame& game = game_named("voronoi");
  const Fixture fixture{game.options().set_list("size=40,days=150,spawn=5,time-bank=1000000"),
                        1,
                        {"grandmaster:budget=1", "wall", "squads", "raider"}};
  EXPECT_EQ(game.play(fixture, {}).players[0].rank, 1);
}

TEST(VoronoiGrandmaster, LeadsTheChampionAfterTheOpening) {
  const AnyGame& game = game_named("voronoi");
  const Fixture fixture{game.options().set_list("days=40,spawn=2,time-bank=1000000"),
                        1,
                        {"grandmaster", "champion:budget=300", "fan", "champion:budget=300"}};
  EXPECT_EQ(game.play(fixture, {}).players[0].rank, 1);
}

TEST(VoronoiGrandmaster, BeatsTwoRushesWithFewUnits) {
  const AnyGame& game = game_named("voronoi");
  for (const char* options : {"size=30,days=90,spawn=15", "size=36,days=100,spawn=28"}) {
    const Fixture fixture{game.options().set_list(options).set("time-bank", "1000000"),
                          1,
                          {"grandmaster", "rusher:victim=previous", "idle", "rusher:victim=next"}};
    EXPECT_EQ(game.play(fixture, {}).players[0].rank, 1) << options;
  }
}

TEST(VoronoiGrandmaster, BeatsRushersThatTurnOnItsUnits) {
  const AnyGame& game = game_named("voronoi");
  const Fixture fixture{game.options().set_list("size=40,days=100,spawn=30,time-bank=1000000"),
                        1,
                        {"grandmaster:budget=32", "rusher:victim=previous,trade=6", "idle",
                         "rusher:victim=next,trade=6"}};
  EXPECT_EQ(game.play(fixture, {}).players[0].rank, 1);
}

TEST(VoronoiGrandmaster, KeepsWinningGroundUnderARushThatItsNetworkHolds) {
  const AnyGame& game = game_named("voronoi");
  const std::string rusher = "rusher:lanes=3,trade=9.68,victim=";
  const Fixture fixture{
      game.options().set_list("size=40,days=120,spawn=10,start-jitter=2,time-bank=1000000"),
      1,
      {"grandmaster", rusher + "previous", rusher + "opposite", rusher + "next"}};
  // It holds about 0.55 of the board, and a planned defence about 0.28.
  EXPECT_GT(game.play(fixture, {}).players[0].score, 120 * 40 * 40 * 45 / 100);
}

TEST(VoronoiGrandmaster, DrawsTheStepsOfItsFront) {
  Skirmish skirmish(grandmaster_bot(),
                    {{{{1, 2.5, 2.5}, {2, 4.5, 12.5}}, {}, {{1, 25.5, 25.5}}, {}}});
  skirmish.play(1);
  EXPECT_FALSE(skirmish.notes.drawings().empty());
  EXPECT_THAT(skirmish.notes.message(), testing::HasSubstr("at the front"));
}

TEST(VoronoiGrandmaster, SearchesOnlyTheFrontOfACrowdedBoard) {
  Armies armies;
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 14; ++column) {
      armies[0].push_back({row * 14 + column + 1, row + 0.5, column + 0.5});
      armies[1].push_back({row * 14 + column + 1, row + 0.5, 27.5 - column});
    }
  }
  Skirmish skirmish(grandmaster_bot(), armies, {.days = 1000, .spawn = 1000, .size = 100});
  skirmish.play(1);
  const int front = std::stoi(std::string(skirmish.notes.message()));
  EXPECT_GE(front, 50);
  EXPECT_LE(front, 220);
}

}  // namespace
}  // namespace landgrab::voronoi
