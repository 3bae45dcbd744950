// Games of Voronoi for training. Each unit at the front is one agent, which learns from its own
// rewards and from those of the friends around it.

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "../bindings.hpp"
#include "bots/voronoi/champion/champion.hpp"
#include "bots/voronoi/common/unit_plans.hpp"
#include "bots/voronoi/grandmaster/rewards.hpp"
#include "bots/voronoi/grandmaster/strategy.hpp"
#include "bots/voronoi/simple.hpp"
#include "bots/voronoi/sparring.hpp"
#include "catalog/catalog.hpp"
#include "search/weights_file.hpp"

namespace landgrab::voronoi {
namespace {

/// One move of one agent. Keep it as LESSON is in policy_gradient.py.
struct Lesson {
  NetworkInput input;
  /// What the search added to the logits.
  Logits bonuses;
  int action;
  float chance;
  /// How much better than expected it and the friends around it fared afterwards.
  float advantage;
  /// The target for its value.
  float value;
  /// How many moves it stands for. Those that taught little are mostly left out.
  float weight;
};

/// The fields of Opponents in opponents.py. With no bots, they are the usual ones.
struct Opponents {
  std::vector<std::string> bots;
  double share_of_games = 0;
  double share_of_seats = 0;
};

constexpr int moves_per_game = 1200;
/// The days after which the network's values stand in for the rest of a game.
constexpr int stretch_days = 40;
constexpr float gae_lambda = 0.8F;
/// Of the armies that learn. The others keep the network able to play alone.
constexpr double searched_share = 0.75;
/// How much a far friend's advantage counts.
constexpr float team_spirit = 0.03F;
/// A move whose advantage and error are this large always becomes a lesson.
constexpr float large_surprise = 0.6F;

/// Each slot keeps its spawn period, or long games would crowd out the short ones. In those with 0,
/// a small army defends its home against a rush.
constexpr std::array slot_spawns{1, 5, 20, 2, 10, 0, 3, 7, 30, 1, 5, 20, 2, 10, 14, 0};

Rules draw_rules(Random& random, int spawn) {
  Rules rules;
  rules.size = random.chance(0.5) ? 100 : random.between(36, 110);
  rules.spawn = spawn > 0 ? spawn : random.between(rules.size / 7, rules.size * 2 / 3);
  const int longest = rules.size * (spawn > 0 ? std::min(6, 2 + spawn) : 3);
  rules.days = random.between(rules.size * (spawn > 0 ? 1 : 2), longest);
  rules.set = random.chance(0.5) ? RuleSet::statement : RuleSet::class_2022;
  return rules;
}

using Rivals = PerSeat<std::unique_ptr<Bot<Voronoi>>>;

/// `variety` scales the chance of each departure from a plain rush.
Settings draw_rush(Random& random, double variety) {
  Settings settings(rusher_bot().info.parameters);
  const auto set_by_chance = [&](const char* name, double chance, auto value) {
    if (random.chance(chance * variety)) settings.set(name, std::to_string(value));
  };
  set_by_chance("guards", 0.5, random.uniform(0, 0.7));
  set_by_chance("radius", 0.7, random.uniform(0.02, 0.6));
  set_by_chance("wave", 0.4, random.between(2, 12));
  set_by_chance("lanes", 0.5, random.between(2, 6));
  set_by_chance("width", 0.6, random.uniform(1, 10));
  set_by_chance("gap", 0.3, random.uniform(1, 10));
  set_by_chance("trade", 0.3, random.uniform(1, 12));
  return settings;
}

/// A network that meets only itself learns to beat only itself. The empty seats are its own.
Rivals draw_rivals(Random& random, int spawn, const Opponents& opponents) {
  Rivals rivals;
  const bool defends = spawn == 0 && opponents.bots.empty() && opponents.share_of_games > 0;
  if (!defends && !random.chance(opponents.share_of_games)) return rivals;
  const int learner = random.below(seats);
  const double kind = defends ? 0 : random.fraction();
  const std::array scripts{wall_bot(), squads_bot(), raider_bot(), fan_bot(), idle_bot()};
  Settings rush = draw_rush(random, defends ? 0.4 : 1);
  for (int turn = 1; turn < seats; ++turn) {
    auto& rival = rivals[(learner + turn) % seats];
    const Seed seed = random.below(1 << 30);
    const BotRecipe<Voronoi>& script = scripts[random.below(std::ssize(scripts))];
    if (!opponents.bots.empty()) {
      const std::string& bot =
          opponents.bots[random.below(static_cast<int>(opponents.bots.size()))];
      if (random.chance(opponents.share_of_seats))
        rival = known_game<Voronoi>().built_in(bot, seed);
    } else if (kind < 0.3 && random.chance(turn == 2 ? 0.4 : 0.9)) {
      rush.set("victim", rush.parameter("victim").choices[seats - turn]);
      rival = rusher_bot().make(rush, seed);
    } else if (kind < 0.7 && (defends || random.chance(0.7))) {
      rival = script.make(Settings(script.info.parameters), seed);
    } else if (kind >= 0.7 && turn != 2 && random.chance(0.8)) {
      rival = known_game<Voronoi>().built_in("champion:budget=100", seed);
    }
  }
  return rivals;
}

struct Agent {
  Lesson lesson;
  int id = 0;
  /// Before its move, and after it.
  Point place;
  Point end;
  float value = 0;
  float reward = 0;
  bool is_lost = false;
};

/// One seat's agents on one day, in order of id.
using Team = std::vector<Agent>;

template <class Agents>
auto* agent_with(Agents& team, int id) {
  const auto found = std::ranges::lower_bound(team, id, {}, &Agent::id);
  return found != team.end() && found->id == id ? &*found : nullptr;
}

/// Generalised advantage estimation (Schulman et al., 2016). An agent that becomes a reserve is
/// taken to keep its value.
void set_value_targets(Team& team, const Team& tomorrow, bool game_is_over) {
  for (Agent& agent : team) {
    const Agent* later = agent_with(tomorrow, agent.id);
    float future = agent.is_lost || game_is_over ? 0 : agent.value;
    if (later != nullptr) future = std::lerp(later->value, later->lesson.value, gae_lambda);
    agent.lesson.value = std::clamp(agent.reward, -10.0F, 10.0F) + discount * future;
  }
}

/// A unit's move changes what its friends earn, most of all those within about `range`.
void add_lessons(Team& team, double range, Random& random, std::vector<Lesson>& lessons) {
  for (Agent& agent : team) {
    Lesson& lesson = agent.lesson;
    lesson.advantage = 0;
    for (const Agent& other : team) {
      const Point offset = other.place - agent.place;
      const auto near =
          static_cast<float>(std::max(0.0, 1 - dot(offset, offset) / (7 * range * range)));
      lesson.advantage += (team_spirit + (1 - team_spirit) * near * near * near) *
                          (other.lesson.value - other.value);
    }
    const float surprise = std::hypot(lesson.advantage, lesson.value - agent.value);
    lesson.weight = 1 / std::clamp(surprise / large_surprise, 0.1F, 1.0F);
    if (random.chance(1 / lesson.weight)) lessons.push_back(lesson);
  }
}

struct Work {
  int moves = 0;
  int days = 0;
};

class TrainingGame {
 public:
  TrainingGame(Seed seed, int spawn, const Opponents& opponents)
      : random_(seed),
        state_(draw_rules(random_, spawn)),
        rivals_(draw_rivals(random_, spawn, opponents)) {
    const auto uniform = [&](double low, double high) {
      return static_cast<float>(random_.uniform(low, high));
    };
    for (int seat = 0; seat < seats; ++seat) {
      if (rivals_[seat]) continue;
      const Prices prices{0.8F * std::exp(uniform(0, 1.3)), uniform(0.35, 0.95), uniform(2, 10)};
      const double focus = random_.uniform(0, 0.12);
      const int cells = random_.chance(searched_share) ? action_count : 1;
      learners_[seat] = std::make_unique<Strategy>(prices, focus, SearchWeights{}, cells);
    }
    begin_day();
  }

  bool is_over() const { return day_.number == state_.rules().days; }

  /// Plays one stretch of days.
  Work play(const Network& network, std::vector<Lesson>& lessons) {
    std::vector<PerSeat<Team>> days;
    while (!is_over() && std::ssize(days) < stretch_days) days.push_back(play_day(network));
    PerSeat<Team>& next = days.emplace_back();
    for (int seat = 0; seat < seats && !is_over(); ++seat) {
      if (learners_[seat])
        next[seat] = team_of(seat, learners_[seat]->judge_front(view(seat), tracker_, network, {}));
    }
    int moves = 0;
    for (auto day = std::ssize(days) - 2; day >= 0; --day) {
      for (int seat = 0; seat < seats; ++seat) {
        Team& team = days[day][seat];
        set_value_targets(team, days[day + 1][seat], is_over() && day + 2 == std::ssize(days));
        const auto army = static_cast<double>(std::max(team.size(), state_.armies()[seat].size()));
        add_lessons(team, 0.45 * state_.rules().size / std::sqrt(army), random_, lessons);
        moves += static_cast<int>(team.size());
      }
    }
    return {moves, static_cast<int>(days.size()) - 1};
  }

 private:
  View view(int seat) const { return {seat, state_, day_, {}, std::chrono::hours(1000)}; }

  void begin_day() {
    state_.begin_day();
    tracker_.observe(state_);
    for (int seat = 0; seat < seats; ++seat) {
      if (learners_[seat]) learners_[seat]->begin_day(view(seat), tracker_);
    }
  }

  Team team_of(int seat, const std::vector<FrontUnit>& front) const {
    Team team;
    team.reserve(front.size());
    for (const FrontUnit& unit : front) {
      const SceneTracker::Track& track = tracker_.tracks(seat)[unit.index];
      const Point end = within_board(track.place + step_of(unit.action), state_.rules().size);
      const float chance = chances_of(unit.preferences())[unit.action];
      const float value = unit.judgement.value;
      team.push_back({{unit.input, unit.bonuses, unit.action, chance, 0, value},
                      track.id,
                      track.place,
                      end,
                      value,
                      wage(seat, track, learners_[seat]->reserves().duties()[unit.index], end)});
    }
    return team;
  }

  /// A march and a guard's watch pay off far away and much later, so both are paid at once.
  float wage(int seat, const SceneTracker::Track& track, const Reserves::Duty& duty,
             Point end) const {
    const HomeWatch& home = tracker_.scene().homes[seat];
    const float margin = home.intruder_range - home.guard_range;
    if (home.guard == track.in_scene && margin < 6) return 0.02F * (margin - 6);
    if (tracker_.scene().around[track.in_scene].is_exposed) return 0;
    return static_cast<float>(0.008 * (dot(end - track.place, duty.march) - 0.5));
  }

  PerSeat<Team> play_day(const Network& network) {
    const auto draw = [&](const Logits& logits) {
      return pick(chances_of(logits), random_.fraction());
    };
    PerSeat<Team> teams;
    PerSeat<Moves> moves;
    for (int seat = 0; seat < seats; ++seat) {
      if (state_.armies()[seat].empty()) continue;
      if (rivals_[seat]) {
        Notes notes;
        rivals_[seat]->act(view(seat), moves[seat], notes);
        continue;
      }
      Strategy& learner = *learners_[seat];
      std::vector<FrontUnit> front = learner.judge_front(view(seat), tracker_, network, {});
      const std::vector<Point> ends = learner.choose_steps(view(seat), tracker_, {}, front, draw);
      set_moves(state_.armies()[seat], ends, moves[seat]);
      teams[seat] = team_of(seat, front);
    }
    // Before the first move, the cells of the homes' quarters were nobody's gain.
    if (day_.number == 0) yesterday_ = state_.territory();
    state_.finish_day(moves, day_);
    for (int seat = 0; seat < seats; ++seat) reward(seat, teams[seat]);
    yesterday_ = state_.territory();
    if (!is_over()) begin_day();
    return teams;
  }

  void reward(int seat, Team& team) const {
    if (team.empty()) return;
    std::vector<Credit> credits;
    for (const Agent& agent : team) credits.push_back({agent.id, agent.end, agent.reward});
    credit_day(day_, yesterday_.controlled[seat], state_, seat, learners_[seat]->prices(), credits);
    for (auto agent = team.begin(); const Credit& credit : credits) {
      agent->reward = credit.reward;
      (agent++)->is_lost = credit.is_lost;
    }
  }

  Random random_;
  State state_;
  Rivals rivals_;
  Day day_;
  Territory yesterday_;
  SceneTracker tracker_;
  PerSeat<std::unique_ptr<Strategy>> learners_;
};

/// Games that run side by side. Each is replaced as it ends.
class TrainingGames {
 public:
  TrainingGames(Seed seed, int count, std::vector<std::string> bots, double share_of_games,
                double share_of_seats)
      : opponents_{std::move(bots), share_of_games, share_of_seats}, random_(seed), slots_(count) {
    for (const std::string& bot : opponents_.bots) known_game<Voronoi>().built_in(bot, 0);
  }

  /// Goes on with each game for about the same number of moves. Returns the lessons' bytes, and the
  /// numbers of moves and days.
  pybind11::tuple play(const std::string& weights) {
    const auto network = parse_weights(weights, "voronoi");
    std::vector<Lesson> lessons;
    Work work;
    for (std::size_t index = 0; Slot & slot : slots_) {
      const int spawn = slot_spawns[index++ % slot_spawns.size()];
      for (slot.credit += moves_per_game; slot.credit > 0;) {
        if (!slot.game || slot.game->is_over())
          slot.game = std::make_unique<TrainingGame>(random_.below(1 << 30), spawn, opponents_);
        const Work stretch = slot.game->play(*network, lessons);
        slot.credit -= std::max(1, stretch.moves);
        work = {work.moves + stretch.moves, work.days + stretch.days};
      }
    }
    const auto* bytes = reinterpret_cast<const char*>(lessons.data());
    return pybind11::make_tuple(pybind11::bytes(bytes, lessons.size() * sizeof(Lesson)), work.moves,
                                work.days);
  }

 private:
  struct Slot {
    std::unique_ptr<TrainingGame> game;
    /// The moves that it may still play. A crowded game overdraws, and then waits.
    int credit = 0;
  };

  Opponents opponents_;
  Random random_;
  std::vector<Slot> slots_;
};

void bind_voronoi_training(pybind11::module_& module) {
  pybind11::class_<TrainingGames>(module, "VoronoiGames")
      .def(pybind11::init<Seed, int, std::vector<std::string>, double, double>())
      .def("play", &TrainingGames::play);
}

const python::Binding voronoi_training_binding("train", bind_voronoi_training);

}  // namespace
}  // namespace landgrab::voronoi
