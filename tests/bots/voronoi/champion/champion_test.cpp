#include "bots/voronoi/champion/champion.hpp"

#include <gmock/gmock.h>

#include "bots/voronoi/common/enemy_forecast.hpp"
#include "bots/voronoi/common/move_predictor.hpp"
#include "bots/voronoi/common/target_selector.hpp"
#include "bots/voronoi/common/time_budget.hpp"
#include "bots/voronoi/skirmish.hpp"
#include "catalog/catalog.hpp"

namespace landgrab::voronoi {
namespace {

using namespace std::chrono_literals;

TEST(VoronoiChampion, DrawsItsPlanAndNamesItsVictim) {
  Skirmish skirmish(champion_bot(), {{{{1, 0.5, 0.5}, {2, 1.5, 0.5}},
                                      {{1, 0.5, 29.5}},
                                      {{1, 29.5, 29.5}},
                                      {{1, 29.5, 0.5}, {2, 28.5, 0.5}}}});
  skirmish.play(1);
  EXPECT_FALSE(skirmish.notes.drawings().empty());
  EXPECT_THAT(skirmish.notes.message(), testing::HasSubstr("attack 1"));
}

TEST(VoronoiChampion, OutscoresTheSparringBotsUnderBothRuleSetsAtAnySize) {
  const AnyGame& game = game_named("voronoi");
  for (const auto& [rules, size, days] : {std::tuple{"statement", "8", "60"},
                                          {"2022", "33", "120"},
                                          {"statement", "64", "150"},
                                          {"2022", "128", "150"}}) {
    const Fixture fixture{
        game.options().set("rules", rules).set("size", size).set("days", days).set("spawn", "10"),
        1,
        {"wall", "squads", "champion:budget=200", "raider"}};
    const PlayerResult champion = game.play(fixture, {}).players[2];
    EXPECT_EQ(champion.status, Status::ok) << size;
    EXPECT_EQ(champion.rank, 1) << size;
  }
}

TEST(VoronoiChampion, TakesHalfOfTheBoardFromTheSparringBots) {
  const AnyGame& game = game_named("voronoi");
  constexpr int games = 8;
  double share = 0;
  for (Seed seed = 1; seed <= games; ++seed) {
    const Fixture fixture{game.options().set_list("size=36,days=160,spawn=8,time-bank=1000000"),
                          seed,
                          {"squads", "champion:budget=200", "raider", "squads"}};
    share += static_cast<double>(game.play(fixture, {}).players[1].score) / (games * 160 * 36 * 36);
  }
  // It takes 0.51. Without any one of its search for posts, vacancies or moves, or its count of
  // cells, kills or losses, it takes at most 0.45.
  EXPECT_GT(share, 0.47);
}

TEST(VoronoiChampion, CanBeKeptOnTheCentresOfCells) {
  Settings settings(champion_bot().info.parameters);
  settings.set_list("budget=100,centres=1");
  const auto bot = champion_bot().make(settings, 1);
  State state(Rules{.days = 60, .spawn = 3, .size = 20});
  Day yesterday;
  Notes notes;
  for (int day = 1; day < 60; ++day) {
    state.begin_day();
    PerSeat<Moves> moves;
    bot->act({0, state, yesterday, {}, 1h}, moves[0], notes);
    state.finish_day(moves, yesterday);
    for (const Unit& unit : state.armies()[0]) {
      ASSERT_LT(distance(place_of(unit), centre_of(unit.cell())), 1e-9) << day;
    }
  }
  EXPECT_GT(state.territory().cells[0], 200);
}

TEST(EnemyForecast, CountsTheDaysToARecruitWhateverIdsAPositionUsed) {
  for (const int skipped_ids : {0, 40}) {
    const Rules rules{.spawn = 5, .skipped_ids = skipped_ids};
    EXPECT_EQ(days_to_next_recruit(State(rules, 5, {})), 1);
    EXPECT_EQ(days_to_next_recruit(State(rules, 6, {})), 5);
  }
}

TEST(MovePredictor, LearnsWhoWalksWhoPacesAndWhoStands) {
  State state(quiet_spell, 200, {{{}, {{1, 3.5, 20.5}, {2, 9.5, 20.5}, {3, 15.5, 20.5}}, {}, {}}});
  MovePredictor predictor(true);
  Day record;
  for (int day = 0; day < 6; ++day) {
    predictor.observe(state, 0);
    state.finish_day({{{}, {{1, 0}, {day % 2 == 0 ? 1.0 : -1.0, 0}, {}}, {}, {}}}, record);
    state.begin_day();
  }
  for (std::size_t index = 0; index < 3; ++index)
    EXPECT_EQ(predictor.tracks(1).at(index).tomorrow.cell(), state.armies()[1][index].cell());
}

TEST(TargetSelector, AnswersABrokenTruceAndThenForgives) {
  // Seat 1 is the victim, being weak and near. Seat 3 pushes the border for five days.
  State state(
      quiet_spell, 200,
      {{{{1, 0.5, 5.5}}, {{1, 0.5, 29.5}}, {{1, 29.5, 29.5}}, {{1, 29.5, 0.5}, {2, 28.5, 5.5}}}});
  TargetSelector targets;
  Day record;
  const auto stance_after = [&](int days, const Moves& moves) {
    while (days-- > 0) {
      targets.observe({0, state, record, {}, 1h});
      state.finish_day({{{}, {}, {}, moves}}, record);
    }
    return targets.towards(3);
  };
  EXPECT_EQ(stance_after(3, {}), TargetSelector::Stance::quiet);
  EXPECT_EQ(stance_after(5, {{}, {-1, 0}}), TargetSelector::Stance::answer);
  EXPECT_EQ(stance_after(200, {}), TargetSelector::Stance::quiet);
  EXPECT_EQ(targets.towards(1), TargetSelector::Stance::attack);
}

TEST(TimeBudget, SpreadsASmallBankOverTheGameAndNeverSpendsIt) {
  const auto days_worked = [](Duration bank) {
    State state({.days = 200, .size = 8});
    TimeBudget budget;
    Day record;
    std::vector<int> days;
    while (state.day() < 200) {
      state.begin_day();
      if (budget.covers_today({0, state, record, {}, bank})) {
        budget.spend(10ms);
        bank -= 10ms;
        days.push_back(state.day());
      }
      state.finish_day({}, record);
    }
    EXPECT_GT(bank, 0ms);
    return days;
  };
  EXPECT_EQ(days_worked(200s).size(), 200);
  const std::vector<int> few = days_worked(500ms);
  EXPECT_GT(few.size(), 30);
  EXPECT_GT(few.back(), 180);
}

}  // namespace
}  // namespace landgrab::voronoi
