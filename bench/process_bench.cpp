#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>

#include "catalog/catalog.hpp"
#include "comparison.hpp"
#include "process/command.hpp"
#include "process/descriptor.hpp"

namespace landgrab::bench {
namespace {

/// A round of Back to the Code for two players is about this long.
constexpr std::size_t round_bytes = 740;

/// One blocking write and one blocking read a turn, to the same bot: nothing can be quicker.
void time_bare_pipes(benchmark::State& state) {
  std::array<int, 2> to_bot{};
  std::array<int, 2> from_bot{};
  if (pipe2(to_bot.data(), O_CLOEXEC) != 0 || pipe2(from_bot.data(), O_CLOEXEC) != 0) {
    return state.SkipWithError("no pipes");
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, to_bot[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, from_bot[1], STDOUT_FILENO);
  std::string program = LANDGRAB_TRIVIAL_BOT;
  std::array<char*, 2> words{program.data(), nullptr};
  pid_t bot = 0;
  posix_spawn(&bot, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(to_bot[0]);
  close(from_bot[1]);

  Descriptor input(to_bot[1]);
  const Descriptor output(from_bot[0]);
  const std::string round(round_bytes, '.');
  std::array<char, 64> answer{};
  while (state.KeepRunning()) {
    if (!input.write_all(round) || read(output.number(), answer.data(), answer.size()) <= 0) {
      state.SkipWithError("the bot did not answer");
    }
  }
  input.close();
  waitpid(bot, nullptr, 0);
}

/// Times a game from the end of its first turn to the end of its last.
struct TurnTimer final : Spectator {
  void turn_played(const PublicState& /*scene*/, int turn,
                   std::span<const Answer> /*answers*/) override {
    (turn == 1 ? first : last) = std::chrono::steady_clock::now();
  }

  std::chrono::steady_clock::time_point first;
  std::chrono::steady_clock::time_point last;
};

/// The whole turn: the protocol's text, the clock, standard error, the opponent and the rules.
void time_process_turns(benchmark::State& state) {
  const AnyGame& game = game_named("bttc");
  const Fixture fixture{game.options(), 1, {shell_quoted(LANDGRAB_TRIVIAL_BOT), "idle"}};
  double seconds = 0;
  int turns = 0;
  while (state.KeepRunning()) {
    TurnTimer timer;
    const Result result = game.play(fixture, std::array<Spectator*, 1>{&timer});
    if (result.players[0].status != Status::ok) state.SkipWithError("the bot failed");
    seconds += in_milliseconds(timer.last - timer.first) / 1000;
    turns += result.turns - 1;
  }
  state.counters["items_per_second"] = turns / seconds;
}

/// The processor time of a whole run of a program, as its parent is told it.
void time_start_up(benchmark::State& state, std::vector<std::string> command) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  double seconds = 0;
  while (state.KeepRunning()) {
    pid_t child = 0;
    int status = -1;
    rusage used{};
    if (posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ) == 0) {
      wait4(child, &status, 0, &used);
    }
    if (status != 0) state.SkipWithError("the program failed");
    for (const timeval time : {used.ru_utime, used.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
  }
  posix_spawn_file_actions_destroy(&actions);
  state.counters["items_per_second"] = static_cast<double>(state.iterations()) / seconds;
}

}  // namespace

void add_process_benchmarks() {
  measure("a bare pipe round trip", time_bare_pipes);
  measure("a turn with a process bot", time_process_turns);
  compare("a turn with a process bot", "a bare pipe round trip");
  measure("start-up of /bin/true", [](auto& state) { time_start_up(state, {"/bin/true"}); });
  measure("start-up of landgrab --version", [](auto& state) {
    time_start_up(state, {LANDGRAB_PROGRAM, "--version"});
  });
  compare("start-up of landgrab --version", "start-up of /bin/true");
}

}  // namespace landgrab::bench
