#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/version.hpp"

namespace landgrab::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_input = 2;

/// In reverse, as CLI11 takes them. Other runners write long flags with one dash, as in -p1 and
/// -seed, which CLI11 would read as several short ones.
std::vector<std::string> arguments_for(CLI::App& program, int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  if (!words.empty() && !words[0].starts_with('-')) {
    const CLI::App* command = program.get_subcommand(words[0]);
    for (std::string& word : words) {
      const std::string flag = '-' + word.substr(0, word.find('='));
      if (word.starts_with('-') && command->get_option_no_throw(flag) != nullptr)
        word.insert(0, "-");
    }
  }
  return {words.rbegin(), words.rend()};
}

void run_program(int argc, char** argv) {
  CLI::App program("A workbench for the territory games Voronoi and Back to the Code.", "landgrab");
  program.set_version_flag("--version", fmt::format("landgrab {}", version()));
  program.get_formatter()->column_width(34);
  program.require_subcommand(0, 1);
  for (const auto& [position, add] : Registration::all()) add(program);
  program.footer(
      "Examples:\n"
      "  landgrab play voronoi fan fan random idle --days 200\n"
      "  landgrab play bttc nearest random --seed 7 --json\n"
      "  landgrab play --help");

  std::vector<std::string> commands;
  for (const CLI::App* command : program.get_subcommands({})) {
    commands.push_back(command->get_name());
  }
  const std::string advice = fmt::format("choose from {}; see --help", fmt::join(commands, ", "));
  if (argc > 1 && argv[1][0] != '-' && std::ranges::count(commands, argv[1]) == 0) {
    throw InputError("unknown command {}: {}", quote(argv[1]), advice);
  }
  for (const CLI::App* command : program.get_subcommands({})) {
    if (std::find(argv + 1, argv + argc, command->get_name()) != argv + argc)
      declare_flags(*command);
  }
  try {
    program.parse(arguments_for(program, argc, argv));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    print(text.str());
    return;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}", error.what());
  }
  if (program.get_subcommands().empty()) throw InputError("no command given: {}", advice);
}

int complain(const std::exception& error, int status) {
  std::fputs(fmt::format("landgrab: {}\n", printable(error.what())).c_str(), stderr);
  return status;
}

/// Allocates nothing.
[[noreturn]] void exit_out_of_memory() {
  std::fputs("landgrab: out of memory\n", stderr);
  std::_Exit(exit_failure);
}

/// An allocation can also fail on another thread or in a destructor, where nothing catches it.
void report_uncaught_bad_alloc() {
  static const std::terminate_handler usual = std::set_terminate([] {
    try {
      if (const auto error = std::current_exception()) std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
      exit_out_of_memory();
    } catch (...) {
      // The usual handler describes it.
    }
    usual();
  });
}

}  // namespace
}  // namespace landgrab::cli

int main(int argc, char** argv) {
  using namespace landgrab::cli;
  report_uncaught_bad_alloc();
  try {
    run_program(argc, argv);
    return 0;
  } catch (const landgrab::InputError& error) {
    return complain(error, exit_bad_input);
  } catch (const std::bad_alloc&) {
    exit_out_of_memory();
  } catch (const std::exception& error) {
    return complain(error, exit_failure);
  }
}
