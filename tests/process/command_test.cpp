#include "process/command.hpp"

#include "support/checks.hpp"

namespace landgrab {
namespace {

using testing::ElementsAre;

TEST(Command, SplitsAsAShellDoesAndExpandsNothing) {
  EXPECT_THAT(split_command(R"( a\ b  'c "d'"e \" \f" '' $HOME * )"),
              ElementsAre("a b", R"(c "de " \f)", "", "$HOME", "*"));
}

TEST(Command, RefusesWhatOnlyAShellCouldDo) {
  EXPECT_THAT([] { split_command("bot 2>log"); }, is_refused_with("needs a shell"));
  EXPECT_THAT([] { split_command("bot 'a"); }, is_refused_with("never closed"));
  EXPECT_THAT([] { split_command("bot \\"); }, is_refused_with("backslash"));
}

TEST(Command, QuotingSurvivesSplitting) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    constexpr std::string_view letters = "a '\"\\$;\n\xc3";
    std::string word(random.below(8), ' ');
    for (char& letter : word) letter = letters[random.below(letters.size())];
    RC_ASSERT(split_command(shell_quoted(word)) == std::vector{word});
  }));
}

}  // namespace
}  // namespace landgrab
