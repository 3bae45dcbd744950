#include "replay/debug/debug_session.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/temporary_folder.hpp"
#include "match/bot_string.hpp"
#include "match/external/outside_bot.hpp"
#include "match/external/package/bot_entry.hpp"
#include "match/external/package/source_files.hpp"
#include "match/external/resolved_bot.hpp"
#include "process/platform.hpp"
#include "replay/debug/rerun.hpp"
#include "replay/debug/stderr_filter.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view debug_python_source =
#include "debug_python.inc"
    ;

bool is_python_interpreter(const fs::path& program) {
  const std::string name = program.filename();
  return name.starts_with("python") || name.starts_with("pypy");
}

/// Where the script is in a command such as "python3 -u bot.py". Empty for any other command.
std::optional<std::size_t> python_script_in(const Command& command) {
  if (!is_python_interpreter(command.words[0])) return std::nullopt;
  for (std::size_t index = 1; index < command.words.size(); ++index) {
    const std::string& word = command.words[index];
    if (has_extension(word, ".py")) return index;
    if (!word.starts_with('-') || word.find_first_not_of("-BEIOSbsu") != std::string::npos) break;
  }
  return std::nullopt;
}

/// Makes a Python bot's command run under debug_python.py. Returns false for any other bot.
bool attach_pdb(OutsideBot& bot) {
  std::vector<std::string>& words = bot.command.words;
  if (is_python_file(words[0])) {
    // An executable script names its interpreter in its first line.
    const std::string text = text_of_file(words[0]);
    if (!text.starts_with("#!")) return false;
    std::vector<std::string> interpreter = split_command(text.substr(2, text.find('\n') - 2));
    if (std::ranges::none_of(interpreter, is_python_interpreter)) return false;
    interpreter.insert(interpreter.end(), {"-c", std::string(debug_python_source)});
    words.insert(words.begin(), interpreter.begin(), interpreter.end());
    return true;
  }
  const auto script = bot.is_class_player ? std::ranges::find(words, "-c") - words.begin()
                                          : python_script_in(bot.command).value_or(0);
  if (script == 0) return false;
  words.insert(words.begin() + static_cast<std::ptrdiff_t>(script),
               {"-c", std::string(debug_python_source)});
  return true;
}

/// Reads the whole replay, so that any fault in it is found before a bot starts.
void check_turn(ReplayReader& replay, int seat, std::optional<int> wanted) {
  SeatTurns turns(replay, seat);
  bool is_asked = false;
  while (turns.next()) is_asked |= turns.turn() == wanted;
  if (!wanted || is_asked) return;
  if (*wanted > turns.turn()) {
    throw InputError("turn {} is past the end: the replay has {}", *wanted,
                     counted(turns.turn(), "turn"));
  }
  throw InputError("seat {} was not asked for an order in turn {}", seat, *wanted);
}

/// A replay may come from anyone. What it names is run only as the user has had it run before.
void check_recorded_bot(const AnyGame& game, const std::string& bot, int seat,
                        LaunchOptions& launch) {
  if (find_built_in(game.bots(), bot)) return;
  if (!ResolvedBot::paths_in(bot).empty()) {
    const ResolvedBot resolved(bot, launch);
    if (resolved.was_run(false)) return;
    launch.sandbox = true;
    if (resolved.was_run(true)) return;
  }
  throw InputError(
      "the replay calls seat {} {}, which is no bot that you have run here: give one with --bot",
      seat, quote(bot));
}

OutsideBot bot_for(const DebugSession& session, const ReplayReader& replay) {
  const AnyGame& game = replay.game();
  const std::string bot = session.bot.value_or(replay.result().players[session.seat].bot);
  Fixture fixture{replay.options(), replay.result().seed, {}, 1, session.launch};
  if (!session.bot) check_recorded_bot(game, bot, session.seat, fixture.launch);
  fixture.bots.assign(replay.result().players.size(), bot);
  if (find_built_in(game.bots(), bot)) {
    fixture.launch.sandbox = false;
    fixture.bots[session.seat] =
        fmt::format("{} bot {} {}", shell_quoted(platform::own_program().string()),
                    game.info().name, shell_quoted(bot));
  }
  try {
    return OutsideBot::in_seat(session.seat, fixture, game.info(), game.bots());
  } catch (InputError& error) {
    if (!session.bot) error.add_context("cannot run the recorded bot, so give one with --bot");
    throw;
  }
}

/// The tool runs inside the bot's sandbox, if there is one.
void put_in_front(std::vector<std::string> words, OutsideBot& bot) {
  const auto program = locate_program(
      words[0], bot.sandbox ? bot.sandbox->search_path() : environment_variable("PATH"));
  if (!program) throw InputError("--under: no program {} was found", quote(words[0]));
  check_runnable(*program);
  words[0] = absolute(*program);
  bot.command.words.insert(bot.command.words.begin(), words.begin(), words.end());
}

/// In a sandbox, that is the child of bubblewrap's own first process.
pid_t process_of(const OutsideBot& bot, pid_t started) {
  if (!bot.sandbox) return started;
  const auto threads = platform::threads_below(started);
  return threads.size() > 1 ? threads[1].process : started;
}

/// The bot talks over its standard input and output, as in a game. For pdb, the terminal is its
/// descriptors 3 and 4.
void rerun_on_pipes(const OutsideBot& bot, bool has_pdb, Rerun rerun, ReplayReader& replay) {
  std::array<int, 2> input{};
  std::array<int, 2> output{};
  std::array<int, 2> errors{};
  if (!platform::make_pipe(input) || !platform::make_pipe(output) || !platform::make_pipe(errors)) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  ForegroundProcess process(
      bot.command_to_start(),
      {input[0], output[1], errors[1], has_pdb ? STDIN_FILENO : -1, has_pdb ? STDOUT_FILENO : -1});
  close(output[1]);
  close(errors[1]);
  if (has_pdb) rerun.stop = [&] { kill(process_of(bot, process.id()), SIGUSR1); };
  StderrFilter filter;
  LinePipes pipes{Descriptor(input[1]), Descriptor(input[0]), Descriptor(output[0])};
  pipes.follow_errors(Descriptor(errors[0]),
                      [&](std::string_view bytes) { fmt::print(stderr, "{}", filter.add(bytes)); });
  const std::optional<int> stopped_in = rerun.run(replay, pipes);
  pipes.finish(process);
  const std::string ending = process.wait();
  if (stopped_in) rerun.report(fmt::format("In turn {}, it {}\n", *stopped_in, ending));
}

/// gdb needs the terminal itself, so each `run` in it starts the bot through a script that connects
/// it to two named pipes, and leaves its process id in a file.
void rerun_in_gdb(Command command, Rerun rerun, Games games, const std::string& replay_path) {
  const TemporaryFolder folder;
  const std::string input = folder / "input";
  const std::string output = folder / "output";
  const std::string started = folder / "started";
  if (mkfifo(input.c_str(), 0600) != 0 || mkfifo(output.c_str(), 0600) != 0) {
    throw InputError("cannot make a named pipe: {}", system_reason());
  }
  std::ofstream(folder / "start") << fmt::format("echo $$ >{}\nexec \"$@\" <{} >{}\n",
                                                 shell_quoted(started), shell_quoted(input),
                                                 shell_quoted(output));
  command.words.insert(command.words.begin() + 1,
                       {"-iex", "set exec-wrapper /bin/sh " + shell_quoted(folder / "start")});

  ForegroundProcess gdb(command, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, -1, -1});
  for (; !gdb.has_ended(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    const auto bot = static_cast<pid_t>(parse_integer(trimmed(text_of_file(started))).value_or(0));
    if (bot <= 0) continue;
    fs::remove(started);
    // In the order in which the script opens them, since opening a named pipe waits for its peer.
    Descriptor far_end(open(input.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    Descriptor to(open(input.c_str(), O_WRONLY | O_CLOEXEC));
    Descriptor from(open(output.c_str(), O_RDONLY | O_CLOEXEC));
    LinePipes pipes(std::move(to), std::move(far_end), std::move(from));
    rerun.stop = [&] {
      rerun.report(fmt::format("Stopping before the bot reads turn {}.\n", rerun.turn.value_or(0)));
      kill(bot, SIGINT);
    };
    ReplayReader replay(games, replay_path);
    if (const auto stopped_in = rerun.run(replay, pipes)) {
      rerun.report(fmt::format("In turn {}, it ended without an answer\n", *stopped_in));
    }
  }
}

}  // namespace

void DebugSession::run(Games games, const TextSink& report) const {
  ReplayReader checked(games, replay_path);
  check_turn(checked, seat, turn);
  OutsideBot outside = bot_for(*this, checked);
  const bool has_pdb = under.empty() && attach_pdb(outside);
  if (!under.empty()) put_in_front(under, outside);

  const Rerun rerun{seat, turn, {}, report};
  if (!under.empty() && fs::path(under[0]).filename().string().find("gdb") != std::string::npos) {
    if (outside.sandbox) {
      throw InputError(
          "this bot is confined, and gdb cannot work in a sandbox: if you trust it, give a copy of "
          "its files with --bot");
    }
    rerun_in_gdb(outside.command, rerun, games, replay_path);
    return;
  }
  ReplayReader replay(games, replay_path);
  rerun_on_pipes(outside, has_pdb, rerun, replay);
}

}  // namespace landgrab
