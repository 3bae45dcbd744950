#include "core/settings.hpp"

#include <nlohmann/json.hpp>

#include "support/checks.hpp"

namespace landgrab {
namespace {

Settings example_settings() {
  return Settings({Parameter::integer("depth", 3, 0, 5, ""), Parameter::real("mix", 0.5, 0, 1, ""),
                   Parameter::choice("mood", {"calm", "wild"}, "")});
}

TEST(Settings, ReadsAListAsPeopleTypeIt) {
  EXPECT_EQ(to_line(example_settings().set_list("Depth = 5, mood=WILD").to_json()),
            R"({"depth":5,"mix":0.5,"mood":"wild"})");
}

TEST(Settings, NamesWhatIsWrong) {
  const auto setting = [](const char* text) {
    return [text] { example_settings().set_list(text); };
  };
  EXPECT_THAT(setting("depth=2.5"), is_refused_with("depth must be a whole number from 0 to 5"));
  EXPECT_THAT(setting("mix=nan"), is_refused_with("mix must be a number from 0 to 1"));
  EXPECT_THAT(setting("mood=sad"), is_refused_with("calm or wild"));
  EXPECT_THAT(setting("size=1"), is_refused_with("'size': choose from depth, mix, mood"));
  EXPECT_THAT(setting("mix"), is_refused_with("name=value"));
  EXPECT_THAT(setting("mix=0,mix=1"), is_refused_with("twice"));
}

}  // namespace
}  // namespace landgrab
