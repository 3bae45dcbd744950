#include "voronoi/frame.hpp"

#include "support/checks.hpp"

namespace landgrab::voronoi {
namespace {

TEST(Frame, AHomeStaysLostAfterItsArmyIsGone) {
  const auto lost_homes = [](const Armies& armies) {
    std::vector<bool> lost;
    for (const auto& home : frame_of({}, armies, {7, armies}).homes) lost.push_back(home.lost);
    return lost;
  };
  const Armies two_left{{{{1, 5, 5}}, {{1, 5, 95}}, {}, {}}};
  EXPECT_THAT(lost_homes(two_left), testing::ElementsAre(false, false, true, true));
  EXPECT_THAT(lost_homes({}), testing::Each(false));
}

}  // namespace
}  // namespace landgrab::voronoi
