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
             (model ? is_model : !is_model && equal_ignoring_case(source.name, *bot));
    });
    if (found == exported_sources().end()) {
      throw InputError("{} of {} cannot be exported; these can: {}",
                       model ? "the model" : quote(*bot), game_name, export_choices());
    }
    if (!output) {
      print(found->text);
      return;
    }
    check_is_no_own_work(*output);
    const AtomicFile file(*output, "");
    file.write(found->text);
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
