#include "support/signature.hpp"

namespace landgrab::voronoi {
namespace {

TEST(VoronoiSignatures, AreThoseOfTheRevision) {
  // A bank this large never makes a bot rest, even under the sanitizers.
  const std::string bank = "time-bank=1000000,";
  expect_signatures(
      "voronoi", {{"grandmaster", 4}},
      {
          {bank + "days=200,spawn=3", {"idle", "random", "fan", "fan:reach=0.6"}, 2, 0x2db915e8},
          {bank + "days=200,spawn=3,rules=2022", {"fan", "idle", "random", "fan"}, 2, 0x1ac42f51},
          {bank + "days=250", {"wall", "squads", "raider", "fan"}, 2, 0xf6ec1862},
          {bank + "days=250,rules=2022,random-opening=5",
           {"raider", "wall", "squads", "squads"},
           2,
           0x6ff0f23e},
          {bank + "days=150,spawn=1,size=24",
           {"squads", "raider", "wall", "random"},
           2,
           0xc1f5f6e1},
          {bank + "days=150,spawn=2,size=40",
           {"rusher", "rusher:wave=6,lanes=3,trade=3", "rusher:gap=2,guards=0.4,victim=leader",
            "rusher:guards=1"},
           1,
           0x4fab6eb5},
          {bank + "days=130", {"champion", "wall", "squads", "raider"}, 1, 0xaa75f1ab},
          {bank + "days=80,spawn=1,size=30,rules=2022",
           {"fan", "champion:budget=300", "raider", "champion:budget=300"},
           1,
           0x5552dfb9},
          {bank + "days=90,spawn=3,size=36,rules=2022",
           {"squads", "grandmaster:budget=4", "raider", "grandmaster:budget=32"},
           1,
           0xf62ece10},
          {bank + "days=60,spawn=10,size=30",
           {"grandmaster:budget=16", "rusher:victim=previous,trade=6", "idle",
            "rusher:victim=next"},
           1,
           0xcdef1694},
      });
}

}  // namespace
}  // namespace landgrab::voronoi
