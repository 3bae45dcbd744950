#include "cli/flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "catalog/catalog.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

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
  app.add_option("GAME", game_, fmt::format("{}", fmt::join(names, " or ")))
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
}

std::string GameFlags::group_of(const AnyGame& game) {
  return fmt::format("Options of {}", game.info().name);
}

const AnyGame& GameFlags::game() const { return game_named(game_); }

std::map<std::string, std::string> GameFlags::given() const {
  const GameInfo& info = game().info();
  std::map<std::string, std::string> given;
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
           add_text_flag(app, "--memory-mb", memory_mb_, "MB", "kills a bot that holds more"),
           add_text_flag(app, "--start-seconds", start_seconds_, "S",
                         "time to start, off the clock (default: 5; class players: 600)"),
           app.add_option("--python", launch_.python, "the interpreter for class players")
               ->type_name("PROGRAM"),
       }) {
    option->group("Outside bots");
  }
}

LaunchOptions LaunchFlags::launch() const {
  LaunchOptions launch = launch_;
  if (memory_mb_) launch.memory_mb = whole_number("--memory-mb", *memory_mb_, 1, 1'000'000);
  if (start_seconds_) {
    launch.start_seconds = Parameter::real("--start-seconds", 0, 0, 1e6, "").parse(*start_seconds_);
  }
  return launch;
}

}  // namespace landgrab::cli
