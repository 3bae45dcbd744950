#include "core/notes.hpp"

#include <gtest/gtest.h>

namespace landgrab {
namespace {

std::string drawn(std::string_view command) {
  Notes notes;
  return notes.draw(command) ? to_command(notes.drawings().front()) : "not a drawing";
}

TEST(Notes, ReadsEachShape) {
  EXPECT_EQ(drawn(" @POINT 1.5 2\r"), "@point 1.5 2");
  EXPECT_EQ(drawn("@line 1 2 3 4 Red"), "@line 1 2 3 4 #d55e00");
  EXPECT_EQ(drawn("@cell 1 2 #12ab34"), "@cell 1 2 #12ab34");
  EXPECT_EQ(drawn("@label 1 2 blue hold  here"), "@label 1 2 #0072b2 hold  here");
  EXPECT_EQ(drawn("@label 1 2 blue"), "@label 1 2 blue");
}

TEST(Notes, LeavesOtherTextAlone) {
  for (const char* text : {"", "point 1 2", "@point 1", "@point nan 2", "@line 1 2 3", "@label 1 2",
                           "@cell 1 2 url(x)", "@circle 1 2"}) {
    EXPECT_EQ(drawn(text), "not a drawing") << text;
  }
}

TEST(Notes, AreCapped) {
  Notes notes;
  notes.say(std::string(5000, 'x'));
  for (int count = 0; count < 5000; ++count) notes.draw("@point 1 2");
  EXPECT_EQ(notes.message().size(), Notes::max_message_bytes);
  EXPECT_EQ(notes.drawings().size(), Notes::max_drawings);
}

}  // namespace
}  // namespace landgrab
