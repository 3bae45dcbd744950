#include "show/drawing/short_name.hpp"

#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

namespace landgrab {
namespace {

TEST(ShortName, LeavesAShortNameAlone) {
  const std::vector<std::string> names{"champion:budget=5", "champion:budget=7"};
  EXPECT_EQ(short_name(names[0], names, 24), names[0]);
}

TEST(ShortName, KeepsWhatTellsCommandLinesApart) {
  std::vector<std::string> names;
  for (const std::string team : {"team1", "team2", "team12"}) {
    for (const char* depth : {"3", "4"}) {
      names.push_back("python3 /home/staff/submissions/" + team + "/src/main.py --depth " + depth +
                      " --quiet --log /dev/null");
    }
  }
  std::set<std::string> shown;
  for (const std::string& name : names) shown.insert(short_name(name, names, 24));
  EXPECT_EQ(shown.size(), names.size());
  EXPECT_EQ(short_name(names[0], names, 24), "p…s/team1/src/…h 3 …ll");
}

TEST(ShortName, CutsBetweenCharactersAndEscapesControls) {
  const std::vector<std::string> names{"ééééééééééééééééééé"};
  EXPECT_EQ(short_name(names[0], names, 5), "éé…éé");
  EXPECT_EQ(short_name("a\x1b[2J", names, 24).find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace landgrab
