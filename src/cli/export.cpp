#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "io/file_kind.hpp"
#include "match/bot_string.hpp"
#include "search/weights_file.hpp"

namespace landgrab::cli {
namespace {

/// A self-contained source file, which the build made from export/GAME/NAME.
struct ExportedSource {
  std::string_view game;
  std::string_view name;
  std::string_view text;
};

const std::vector<ExportedSource>& exported_sources() {
  static const std::vector<ExportedSource> sources{
#include "exports.inc"
  };
  return sources;
}

constexpr std::string_view model_export = "model";

std::string export_choices() {
  std::vector<std::string> choices;
  for (const ExportedSource& source : exported_sources()) {
    choices.push_back(fmt::format("'{} {}{}'", source.game, source.name == model_export ? "--" : "",
                                  source.name));
  }
  return fmt::format("{}", fmt::join(choices, ", "));
}

/// Only an earlier export is replaced, since any other source file is somebody's work.
void check_is_no_own_work(const std::string& path) {
  if (!kind_of_file(path)) return;
  std::array<char, 200> start{};
  std::ifstream(path).read(start.data(), start.size() - 1);
  if (std::string_view(start.data()).find("exported from landgrab") != std::string_view::npos)
    return;
  throw InputError("{} is not an earlier export, and is not overwritten", quote(path));
}

/// The exported bot's source with the weights that a BOT string names.
std::string with_weights(std::string_view source, const AnyGame& game, const std::string& bot) {
  constexpr std::size_t codingame_limit = 100'000;
  std::string text(source);
  const auto choice = find_built_in(game.bots(), bot);
  for (const auto& [name, path] : choice->settings.changes()) {
    if (name != "weights") throw InputError("an exported bot takes only weights, not {}", name);
    const std::size_t start = text.find("landgrab-weights");
    text.replace(start, text.find(")\"", start) - start, tidy_weights(path, game.info().name));
    if (text.size() > codingame_limit) {
      throw InputError(
          "with {} the file has {} characters, and CodinGame takes {}: train with --largest 9",
          quote(path), text.size(), codingame_limit);
    }
  }
  return text;
}

struct Export {
  void declare(CLI::App& app) {
    app.add_option("GAME", game, "the game")->required();
    add_text_flag(app, "BOT", bot, "", "the built-in bot to write as a program");
    app.add_flag("--model", model, "writes the game's forward model as a header instead");
    add_text_flag(app, "-o,--output", output, "FILE", "where to write it; else standard output");
  }

  void run() const {
    const std::string_view game_name = game_named(game).info().name;
    if (model == bot.has_value()) {
      throw InputError("give either a bot or --model: one of {}", export_choices());
    }
    const auto found = std::ranges::find_if(exported_sources(), [&](const ExportedSource& source) {
      const bool is_model = source.name == model_export;
      return source.game == game_name &&
             (model ? is_model
                    : !is_model && equal_ignoring_case(source.name,
                                                       trimmed(bot->substr(0, bot->find(':')))));
    });
    if (found == exported_sources().end()) {
      throw InputError("{} of {} cannot be exported; these can: {}",
                       model ? "the model" : quote(*bot), game_name, export_choices());
    }
    const std::string text =
        model ? std::string(found->text) : with_weights(found->text, game_named(game), *bot);
    if (!output) {
      print(text);
      return;
    }
    check_is_no_own_work(*output);
    const AtomicFile file(*output, "");
    file.write(text);
    file.publish();
  }

  std::string game;
  std::optional<std::string> bot;
  std::optional<std::string> output;
  bool model = false;
};

void add_export(CLI::App& program) {
  add_command<Export>(program, "export", "Write a bot or a forward model as one C++ file",
                      "  landgrab export bttc grandmaster -o bot.cpp\n"
                      "  landgrab export bttc --model -o bttc.hpp");
}

const Registration export_registration(115, add_export);

}  // namespace
}  // namespace landgrab::cli
