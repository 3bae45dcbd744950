#include <algorithm>
#include <array>
#include <filesystem>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "match/external/package/package_file.hpp"
#include "process/command.hpp"

namespace landgrab::cli {
namespace {

struct Starter {
  std::string_view game;
  std::string_view language;
  std::string_view file;
  std::string_view source;
};

constexpr std::array starters{
#include "starters.inc"
};

struct NewBot {
  void declare(CLI::App& app) {
    app.add_option("GAME", game, "voronoi or bttc")->type_name("")->required();
    app.add_option("DIR", folder, "a folder that is new or empty")->type_name("")->required();
    app.add_option("--language", language, "the starter's language (default: python)")
        ->type_name("python|cpp");
  }

  void run() const {
    const std::string_view name = find_game(all_games(), game).info().name;
    const auto* const starter = std::ranges::find_if(starters, [&](const Starter& known) {
      return known.game == name && equal_ignoring_case(known.language, language);
    });
    if (starter == starters.end()) {
      throw InputError("{} has no starter in {}: choose python or cpp", name, quote(language));
    }
    if (std::error_code error;
        std::filesystem::exists(folder, error) &&
        !(std::filesystem::is_directory(folder) && std::filesystem::is_empty(folder))) {
      throw InputError("{} exists, and is not overwritten: give a new folder", quote(folder));
    }
    // With no `run`, all .cpp files are compiled together.
    const std::string toml =
        fmt::format("game = \"{}\"\n{}", name,
                    starter->language == "cpp" ? "" : fmt::format("run = \"{}\"\n", starter->file));
    copy_files(
        {{"bot.toml", {}, toml}, {std::string(starter->file), {}, std::string(starter->source)}},
        folder);
    // The last slash keeps the folder from being taken for a built-in bot.
    print(fmt::format("Edit {}, and play it with:\n  landgrab play {} {}\n",
                      printable((std::filesystem::path(folder) / starter->file).string()), name,
                      printable(shell_quoted((std::filesystem::path(folder) / "").string()))));
  }

  std::string game;
  std::string folder;
  std::string language = "python";
};

void add_new(CLI::App& program) {
  add_command<NewBot>(program, "new", "Write a starter bot into a new folder",
                      "  landgrab new bttc mine\n"
                      "  landgrab new voronoi mine --language cpp");
}

const Registration new_registration(5, add_new);

}  // namespace
}  // namespace landgrab::cli
