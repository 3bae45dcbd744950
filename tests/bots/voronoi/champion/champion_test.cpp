#include "bots/voronoi/champion/champion.hpp"

#include <gmock/gmock.h>

#include "bots/voronoi/champion/enemy_forecast.hpp"
#include "bots/voronoi/champion/move_predictor.hpp"
#include "bots/voronoi/champion/target_selector.hpp"
#include "bots/voronoi/champion/time_budget.hpp"
#include "catalog/catalog.hpp"

namespace landgrab::voronoi {
namespace {

using namespace std::chrono_literals;

/// Long after the opening, with no recruit due.
constexpr Rules quiet_spell{.days = 1000, .spawn = 1000, .size = 30};

/// The champion in seat 0, against enemies that repeat their `moves`.
class Skirmish {
 public:
  explicit Skirmish(const Armies& armies, const Rules& rules = quiet_spell)
      : state(rules, 200, armies) {
    const BotRecipe<Voronoi> recipe = champion_bot();
    Settings settings(recipe.info.parameters);
    settings.set_list("budget=400");
    bot_ = recipe.make(settings, 1);
  }

  void play(int days, Duration time_left = 1h) {
    while (days-- > 0) {
      notes.clear();
      notes.wanted = true;
      bot_->act(view(time_left), moves[0], notes);
      state.finish_day(moves, yesterday_);
      for (const Loss& loss : yesterday_.losses) ++lost[loss.seat];
      state.begin_day();
    }
  }

  View view(Duration time_left = 1h) const { return {0, state, yesterday_, {}, time_left}; }

  State state;
  PerSeat<Moves> moves;
  PerSeat<int> lost{};
  Notes notes;

 private:
  Day yesterday_;
  std::unique_ptr<Bot<Voronoi>> bot_;
};

TEST(VoronoiChampion, CutsOffAnIntruderWithoutALoss) {
  Skirmish skirmish({{{{1, 2.5, 2.5}, {2, 4.5, 12.5}, {3, 12.5, 4.5}},
                      {},
                      {{1, 9.5, 9.5}, {2, 29.5, 29.5}},
                      {}}});
  skirmish.play(8);
  EXPECT_EQ(skirmish.lost[0], 0);
  EXPECT_EQ(skirmish.state.armies()[2].at(0).id, 2);
}

TEST(VoronoiChampion, SlipsOutOfClosingPincers) {
  const Armies armies{{{{1, 1.5, 1.5}, {2, 16.5, 16.5}},
                       {},
                       {{1, 8.5, 22.5}, {2, 22.5, 8.5}, {3, 28.5, 28.5}},
                       {}}};
  const Moves pincers{{0.5, -1.2}, {0.5, 2.77}, {}};
  State standing(quiet_spell, 200, armies);
  Day record;
  for (int day = 0; day < 10; ++day) standing.finish_day({{{}, {}, pincers, {}}}, record);
  ASSERT_EQ(standing.armies()[0].size(), 1);

  Skirmish skirmish(armies);
  skirmish.moves[2] = pincers;
  skirmish.play(10);
  EXPECT_EQ(skirmish.lost[0], 0);
}

TEST(VoronoiChampion, CapturesAnUnguardedHomeAndKillsItsRecruits) {
  Skirmish skirmish({{{{1, 2.5, 2.5}, {2, 2.5, 14.5}, {3, 6.5, 10.5}}, {{1, 13.5, 27.5}}, {}, {}}},
                    {.days = 1000, .spawn = 40, .size = 30});
  skirmish.moves[1] = {{1, -0.8}};
  skirmish.play(80);
  for (int recruit = 0; recruit < 2; ++recruit) {
    skirmish.play(1);
    ASSERT_EQ(skirmish.state.armies()[1].size(), 1);
    skirmish.play(10);
    EXPECT_EQ(skirmish.state.armies()[1].size(), 0);
    skirmish.play(29);
  }
}

TEST(VoronoiChampion, GuardsItsHomeAgainstARunnerAlongTheWall) {
  Skirmish skirmish({{{{1, 9.5, 5.5}, {2, 14.5, 14.5}}, {{1, 0.5, 18.5}, {2, 1.5, 28.5}}, {}, {}}});
  skirmish.moves[1] = {{1, -std::numbers::pi / 2}};
  for (int day = 0; day < 20; ++day) {
    skirmish.play(1);
    ASSERT_EQ(skirmish.state.territory().owner({0, 0}), 0) << day;
  }
}

TEST(VoronoiChampion, DrawsItsPlanAndNamesItsVictim) {
  Skirmish skirmish({{{{1, 0.5, 0.5}, {2, 1.5, 0.5}},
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

TEST(VoronoiChampion, SaysWhenItsClockStopsItsSearch) {
  Skirmish skirmish({{{{1, 2.5, 2.5}}, {{1, 0.5, 29.5}}, {}, {}}});
  skirmish.play(1);
  EXPECT_FALSE(skirmish.notes.search_cut_short);
  skirmish.play(1, 1ns);
  EXPECT_TRUE(skirmish.notes.search_cut_short);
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
