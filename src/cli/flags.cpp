#include "cli/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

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

Seed seed_from(const std::optional<std::string>& text) {
  // Nine digits are short enough to type again, and exact in every JSON reader.
  if (!text) return std::random_device()() % 1'000'000'000;
  if (const auto seed = parse_integer(trimmed(*text))) return *seed;
  throw InputError("the seed must be a signed 64-bit whole number, not {}", quote(*text));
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
          ->group(fmt::format("Options of {}", game->info().name));
    }
  }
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

}  // namespace landgrab::cli
