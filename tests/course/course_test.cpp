#include <fmt/format.h>

#include <fstream>

#include "course/deadlines.hpp"
#include "course/grading.hpp"
#include "course/inbox.hpp"
#include "course/roster.hpp"
#include "course/source_tokens.hpp"
#include "league/names.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

std::string roster_summary(std::string_view bytes) try {
  std::string text;
  for (const Student& student : parse_roster(bytes)) {
    text += fmt::format("{}/{}/{} ", student.id, student.name, student.team);
  }
  return text;
} catch (const InputError& error) {
  return error.what();
}

TEST(Roster, IsTheSameHoweverItWasSaved) {
  const std::string plain = "id\tname\tteam\n007\tAna Li\tred\n2\tBo\tblue\n";
  const std::string titled =
      "sep=;\nA course, fall;;\n;;\nTeam;Student ID;Name;\n\"red\";007; Ana "
      "Li\xC2\xA0;\nblue;2;Bo;\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plain) utf16 += {letter, '\0'};
  for (const std::string& saved : std::vector<std::string>{
           plain,
           utf16,
           "\xEF\xBB\xBFID,Name,TEAM\r\n007,Ana Li,red\r\n\r\n,,\r\n2,Bo,blue",
           "id,name,team\r007,Ana Li,red\r2.0,Bo,blue\r",
           titled,
           "id,name,team,notes\n007,Ana Li,red,\"says \"\"hi\"\",\ntwice\"\n2,Bo,blue\n",
           "First name,Last name,ID number,Username,Groups\nAna,Li,,007,red\nBo,,5,2,blue\n",
           "name,canvas_user_id,user_id,group_name\nAna Li,31,007,red\nBo,32,2,blue\n",
       }) {
    EXPECT_EQ(roster_summary(saved), "007/Ana Li/red 2/Bo/blue ") << saved;
  }
}

TEST(Roster, KnowsTheWordsForNoTeam) {
  for (const char* none : {"", "-", "\u2013", "No groups", "no group", "None", "N/A"}) {
    EXPECT_EQ(roster_summary(fmt::format("id,name,team\n1,Bo,{}\n", none)), "1/Bo/ ") << none;
  }
  EXPECT_EQ(roster_summary("id,name,team\n1,Bo,A/B\n2,Cy,a/b\n"), "1/Bo/A_B 2/Cy/a_b ");
}

TEST(Roster, NamesTheLineOfAMistake) {
  for (const auto& [saved, named] : std::vector<std::pair<std::string, std::string>>{
           {"id,name,team\n1,Li, Ana,red\n", "line 2 has more cells"},
           {"id,name,team\n1,\"A\nB\",red\n,Bo,red\n", "line 4 has no id"},
           {"id,name,team\n1,\"Ana,red\n", "line 2 has a quote with no end"},
           {"id,name,team\n1,Zo\xEB,red\n", "line 2 is not UTF-8"},
           {"id,name,team\n1,A,T #1\n2,B,t @1\n", "'T #1' on line 2 and 't @1' on line 3"},
           {"id,name,team\n1,A,A/B\n2,B,x\n3,C,A&B\n", "'A/B' on line 2 and 'A&B' on line 4"},
           {"1,Ana,red\n", "no header"},
           {"id,name,team\n", "no student"},
       }) {
    EXPECT_NE(roster_summary(saved).find(named), std::string::npos) << roster_summary(saved);
  }
}

TEST(LeagueNames, MatchAcrossCaseAndUnicodeForms) {
  EXPECT_EQ(name_key("ZOE\u0308 Stra\u00dfe"), name_key("zo\u00eb strasse"));
  EXPECT_NE(name_key("Zoe"), name_key("Zo\u00eb"));
  EXPECT_EQ(loose_name_key("Zo\u00eb O\u2019Neil-Li"), "zoeoneilli");
  EXPECT_EQ(checked_name("name", "Zoe\u0308"), "Zo\u00eb");
}

TEST(Deadlines, AreReadWithTheirOffsets) {
  constexpr std::int64_t moment = 1'796'187'599;  // 2026-12-02 at 04:59:59 UTC.
  for (const char* text :
       {"2026-12-02T04:59:59Z", "2026-12-01T23:59-05:00", "2026-12-01 23:59 -0500",
        "20261202T102959+0530", "2026-12-02T04:59:59.999+00:00"}) {
    EXPECT_EQ(parse_time(text), moment) << text;
  }
  for (const char* text : {"", "tomorrow", "01/12/2026", "2026-02-30T12:00Z", "2026-12-01T25:00Z",
                           "2026-12-01T12:00 EST", "2026-12-01T12:00 Mars/Olympus"}) {
    EXPECT_THROW(parse_time(text), InputError) << text;
  }
}

TEST(Deadlines, FollowAZonesSummerTime) {
  if (!std::ifstream("/usr/share/zoneinfo/America/New_York")) GTEST_SKIP() << "no time zones here";
  EXPECT_EQ(parse_time("2026-12-01 America/New_York"), parse_time("2026-12-02T04:59:59Z"));
  EXPECT_EQ(parse_time("2026-07-01T12:00[America/New_York]"), parse_time("2026-07-01T16:00Z"));
  EXPECT_THROW(parse_time("2026-03-08T02:30 America/New_York"), InputError);
  EXPECT_THROW(parse_time("2026-11-01T01:30 America/New_York"), InputError);
}

TEST(InboxName, TellsTheOwnerAndTheFile) {
  const auto summary = [](const std::string& file, bool is_folder = false) {
    const InboxName name = InboxName::of(file, is_folder);
    return fmt::format("{}: {}{}", name.owners.empty() ? "" : name.owners[0], name.part,
                       name.is_marked_late ? " late" : "");
  };
  EXPECT_EQ(summary("v1.2", true), "v1.2: ");
  EXPECT_EQ(summary("g1.TAR.GZ"), "g1: g1.TAR.GZ");
  EXPECT_EQ(summary("g4_player.py"), "g4: g4_player.py");
  EXPECT_EQ(summary("report.pdf"), ": ");
  EXPECT_EQ(summary("liana_LATE_12_345_my_bot-3.tar.gz"), "liana: my_bot.tar.gz late");
  EXPECT_EQ(summary("Ana Li_47_assignsubmission_file_", true), "Ana Li: ");
  EXPECT_EQ(summary("Team 2_47_assignsubmission_file_my_bot.py"), "Team 2: my_bot.py");
}

TEST(GradingDesign, HasEveryLineUpInEveryVariantUnlessThatIsTooMany) {
  EXPECT_EQ(GradingDesign(4, 4, 2).step_blocks, 2 * 3 * 2);
  EXPECT_EQ(GradingDesign(80, 2, 1).step_blocks, 79);
  EXPECT_EQ(GradingDesign(8, 4, 25).step_blocks, 25);
}

TEST(SourceTokens, HaveTheSameShapeUnderADisguise) {
  const auto shape = [](const char* file, const char* text) {
    const std::vector<SourceToken> tokens = source_tokens(file, text);
    return shape_of(tokens.data(), static_cast<int>(tokens.size()));
  };
  const auto python = shape("a.py", "def f(a, b):\n  return [a + b, 'x # y', a * 2.5]\n");
  EXPECT_EQ(python, shape("b.PY",
                          "import os\ndef go(left,\n  right):  # Mine\n  '''Doc'''\n"
                          "  return [left+right, \"\\\"\", left*3,]"));
  EXPECT_NE(python, shape("a.py", "def f(a, b):\n  return [a + b, 'x # y', b * 2.5]\n"));
  EXPECT_EQ(shape("a.cpp", "if (a) b(a, 1'000); // One"),
            shape("b.cpp", "#include <x>\nif (x) { /* \" */ y(x, 0x1F); }"));
}

}  // namespace
}  // namespace landgrab
