#include <climits>
#include <filesystem>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "process/browser.hpp"
#include "show/page.hpp"
#include "show/pictures/pictures.hpp"
#include "show/terminal.hpp"

namespace landgrab::cli {
namespace {

struct ViewReplay {
  void declare(CLI::App& app) {
    app.add_option("REPLAY", path, "a file from `play --replay`")->type_name("")->required();
    add_text_flag(app, "-o,--out", out, "FILE", ".html, .png, .gif or .mp4 (default: REPLAY.html)");
    add_text_flag(app, "--turn", turn, "N", "where a page opens, a picture is, or a video ends");
    app.add_flag("--no-open", no_open, "without -o, does not open the page in a browser");
    for (CLI::Option* option : {
             add_text_flag(app, "--width", width, "PIXELS", "240 to 3840 (default: 960)"),
             add_text_flag(app, "--theme", theme, themes.range(), "(default: light)"),
             add_text_flag(app, "--fps", fps, "N", "frames a second, 1 to 50 (default: 20)"),
             add_text_flag(app, "--every", every, "N",
                           "turns from frame to frame (default: for 600 frames at most)"),
         }) {
      option->group("Pictures and videos");
    }
  }

  void run() const {
    const std::string name = out.value_or(page_name());
    const std::string extension = extension_of(name);
    const bool is_page = is_page_name(name);
    const bool is_video = extension == ".gif" || extension == ".mp4";
    if (!is_page && !is_video && extension != ".png") {
      throw InputError("-o must end in .html, .png, .gif or .mp4, not {}", quote(name));
    }
    if (is_page && (width || theme)) throw InputError("--width and --theme are not for a page");
    if (!is_video && (fps || every)) throw InputError("--fps and --every are for .gif and .mp4");

    const Shot shot = read_shot();
    // A missing replay is the likelier mistake, so it is named before a missing folder.
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) LineReader{path};
    const Draft file(name, path);
    const Result result = is_page ? write_page(shot, file) : draw(shot, extension, file);
    file.publish();
    const bool cut_short = result.ending.empty() && (is_page || !turn);
    print(fmt::format(
        "Wrote {}{}\n", printable(name),
        cut_short ? fmt::format(", up to turn {}: the replay is cut short", result.turns) : ""));
    if (!out && !no_open && Terminal::of(stdout).interactive) {
      open_in_browser(std::filesystem::absolute(name));
    }
  }

  std::string page_name() const {
    std::filesystem::path name = path == "-" ? "replay" : path;
    for (const char* extension : {".gz", ".jsonl"}) {
      if (extension_of(name) == extension) name.replace_extension();
    }
    return name.string() + ".html";
  }

  Shot read_shot() const {
    Shot shot{path};
    if (turn) shot.turn = whole_number("--turn", *turn, 0, INT_MAX);
    if (width) shot.width = whole_number("--width", *width, 240, 3840);
    if (theme) shot.theme = static_cast<Theme>(static_cast<int>(themes.parse(*theme)));
    if (fps) shot.frames_a_second = whole_number("--fps", *fps, 1, 50);
    if (every) shot.every = whole_number("--every", *every, 1, INT_MAX);
    return shot;
  }

  static Result write_page(const Shot& shot, const Draft& file) {
    ReplayReader replay(all_games(), shot.replay);
    file.write(replay_page(replay, shot.turn));
    return replay.result();
  }

  static Result draw([[maybe_unused]] const Shot& shot, const std::string& extension,
                     [[maybe_unused]] const Draft& file) {
#ifdef LANDGRAB_WITHOUT_PICTURES
    throw InputError("{} is not in this build: install libcairo2-dev, and build again", extension);
#else
    if (extension == ".png") return write_picture(all_games(), shot, file);
    return write_video(all_games(), shot, extension == ".gif" ? VideoFormat::gif : VideoFormat::mp4,
                       file);
#endif
  }

  Parameter themes = Parameter::choice("--theme", {"light", "dark"}, "");
  std::string path;
  std::optional<std::string> out;
  std::optional<std::string> turn;
  std::optional<std::string> width;
  std::optional<std::string> theme;
  std::optional<std::string> fps;
  std::optional<std::string> every;
  bool no_open = false;
};

}  // namespace

void add_view(CLI::App& program) {
  add_command<ViewReplay>(program, "view", "Turn a replay into a page, a picture or a video",
                          "  landgrab view game.jsonl.gz\n"
                          "  landgrab view game.jsonl.gz -o day40.png --turn 40\n"
                          "  landgrab view game.jsonl.gz -o game.mp4 --theme dark");
}

}  // namespace landgrab::cli
