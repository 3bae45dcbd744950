#include "cli/flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "catalog/catalog.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "match/external/launch_text.hpp"
#include "match/referee/custom_game.hpp"

namespace landgrab::cli {

CLI::Option* add_text_flag(CLI::App& app, const std::string& name, std::optional<std::string>& text,
                           const std::string& placeholder, const std::string& help) {
  return app
      .add_option_function<std::string>(
          name, [&text](const std::string& value) { text = value; }, help)
      ->type_name(placeholder);
}

int whole_number(std::string_view flag, const std::string& text, int low, int high) {
  return static_cast<int>(Parameter::integer(std::string(flag), low, low, high, "").parse(text));
}

void GameFlags::declare(CLI::App& app) {
  std::vector<std::string_view> names;
  for (const AnyGame* game : all_games()) names.push_back(game->info().name);
  app.add_option("GAME", game_, fmt::format("{} or {}", fmt::join(names, ", "), custom::game_name))
      ->type_name("")
      ->required();
  for (const AnyGame* game : all_games()) {
    for (const Parameter& option : game->info().options) {
      std::string help = option.help;
      if (option.preset) help += fmt::format(" (default: {})", option.text_of(*option.preset));
      add_text_flag(app, "--" + option.name, texts_[option.name], option.range(), help)
          ->group(group_of(*game));
    }
  }
  const auto add = [&](const char* flag, const char* placeholder, const char* help) {
    return add_text_flag(app, flag, referee_flags_[flag], placeholder, help);
  };
  for (CLI::Option* option : {
           add("--referee", "COMMAND", "the program that has the rules"),
           add("--referee-protocol", "arguments|relay",
               "who starts the bots: the referee (default), or landgrab"),
           app.add_option("--referee-option", referee_options_,
                          "passed on; the value may be a list")
               ->type_name("NAME=VALUE")
               ->allow_extra_args(false),
           add("--referee-timeout", "SECONDS",
               "for a game (default: 300), or with relay for a line (default: 20)"),
       }) {
    option->group("Options of custom (with relay, --turn-ms and --first-turn-ms too)");
  }
}

std::string GameFlags::group_of(const AnyGame& game) {
  return fmt::format("Options of {}", game.info().name);
}

const AnyGame& GameFlags::game() const {
  const custom::FlagValues value_of = [this](const std::string& flag) {
    return flag == "--referee-option" ? shell_line(referee_options_)
                                      : referee_flags_.at(flag).value_or("");
  };
  const AnyGame& game = custom::defined_game(all_games(), game_, value_of);
  const auto is_given = [](const auto& flag) { return flag.second.has_value(); };
  if (game.definition().empty() &&
      (!referee_options_.empty() || std::ranges::any_of(referee_flags_, is_given))) {
    throw InputError("{} has its own referee: the flags --referee... are for the game custom",
                     game.info().name);
  }
  return game;
}

std::map<std::string, std::string> GameFlags::given() const {
  const GameInfo& info = game().info();
  std::map<std::string, std::string> given;
  for (const std::string& option : referee_options_) {
    const std::size_t equals = option.find('=');
    given[option.substr(0, equals)] = option.substr(equals + 1);
  }
  for (const auto& [name, text] : texts_) {
    if (!text) continue;
    if (std::ranges::find(info.options, name, &Parameter::name) == info.options.end()) {
      throw InputError("--{} is not an option of {}", name, info.name);
    }
    given[name] = *text;
  }
  return given;
}

Settings GameFlags::options() const {
  Settings options = game().options();
  for (const auto& [name, text] : given()) {
    try {
      options.set(name, text);
    } catch (const InputError& error) {
      throw InputError("--{}", error.what());
    }
  }
  return options;
}

void LaunchFlags::declare(CLI::App& app) {
  CLI::Option* sandbox =
      app.add_flag("--sandbox", launch_.sandbox, "confines each bot with bubblewrap");
  for (CLI::Option* option : {
           sandbox,
           app.add_option("--sandbox-read", launch_.sandbox_reads, "lets confined bots read it")
               ->type_name("PATH")
               ->allow_extra_args(false)
               ->needs(sandbox),
           add_text_flag(app, "--memory-mb", memory_mb_, "MB",
                         "kills a bot that holds more (default in a sandbox: 2048)"),
           add_text_flag(app, "--start-seconds", start_seconds_, "S",
                         "time to start, off the clock (default: 5; class players: 600)"),
           add_text_flag(app, "--exit-seconds", exit_seconds_, "S",
                         "time to exit after the game (default: 1)"),
           add_text_flag(
               app, "--core-wait-seconds", core_wait_seconds_, "S",
               "how far waiting for a core may prolong a turn (default: 1 + 10 times its limit)"),
           add_text_flag(app, "--max-processes", max_processes_, "N",
                         "kills a confined bot with more processes and threads (default: 512)")
               ->needs(sandbox),
           add_text_flag(app, "--precomp-mb", precomp_mb_, "MB",
                         "kills a confined player whose precomp_dir holds more (default: 1024)")
               ->needs(sandbox),
           app.add_option("--python", launch_.python, "the interpreter for Python bots")
               ->type_name("PROGRAM"),
       }) {
    option->group("Outside bots");
  }
}

LaunchOptions LaunchFlags::launch() const {
  LaunchOptions launch = launch_;
  if (memory_mb_) launch.memory_mb = whole_number("--memory-mb", *memory_mb_, 1, 1'000'000);
  const auto seconds = [](const char* flag, const std::optional<std::string>& text) {
    return text ? std::optional(Parameter::real(flag, 0, 0, 1e6, "").parse(*text)) : std::nullopt;
  };
  launch.start_seconds = seconds("--start-seconds", start_seconds_);
  launch.exit_seconds = seconds("--exit-seconds", exit_seconds_);
  launch.core_wait_seconds = seconds("--core-wait-seconds", core_wait_seconds_);
  if (max_processes_)
    launch.max_processes = whole_number("--max-processes", *max_processes_, 4, 1'000'000);
  if (precomp_mb_) launch.precomp_mb = whole_number("--precomp-mb", *precomp_mb_, 1, 1'000'000);
  return launch;
}

void SeatFlags::declare(CLI::App& app) {
  const auto add = [&](const char* flag, std::vector<std::string>& values, const char* placeholder,
                       const char* help) {
    app.add_option(flag, values, help)
        ->type_name(placeholder)
        ->allow_extra_args(false)
        ->group("One seat");
  };
  add("--name", names_, "SEAT:NAME", "shows this name for the seat's bot");
  add("--clock", clocks_, "SEAT:OPTIONS", "gives the seat its own clock, as in 0:turn-ms=50");
  add("--precomp", precomp_folders_, "SEAT:FOLDER", "the precomp_dir of the seat's class player");
}

void SeatFlags::apply(Fixture& fixture) const {
  const auto for_each = [&](const char* flag, const std::vector<std::string>& values,
                            const auto& field) {
    for (const std::string& value : values) {
      const std::size_t colon = value.find(':');
      const auto seat = parse_integer(std::string_view(value).substr(0, colon)).value_or(-1);
      if (colon == std::string::npos || seat < 0 ||
          seat >= std::min<std::int64_t>(std::ssize(fixture.bots), max_seats)) {
        throw InputError(
            "{} must start with one of the game's seats and a colon, such as 0:, not {}", flag,
            quote(value));
      }
      field(static_cast<std::size_t>(seat)) = value.substr(colon + 1);
    }
  };
  for_each(
      "--name", names_, [&](std::size_t seat) -> auto& { return fixture.seats[seat].name; });
  for_each(
      "--clock", clocks_, [&](std::size_t seat) -> auto& { return fixture.seats[seat].clock; });
  for_each(
      "--precomp", precomp_folders_, [&](std::size_t seat) -> auto& {
        return fixture.launch.class_files[seat].precomp_folder;
      });
}

}  // namespace landgrab::cli
