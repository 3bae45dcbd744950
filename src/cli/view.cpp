#include <algorithm>
#include <climits>
#include <filesystem>

#include "arena/store/schema.hpp"
#include "arena/store/stored_bots.hpp"
#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "io/file_kind.hpp"
#include "process/browser.hpp"
#include "show/page/page.hpp"
#include "show/pictures/pictures.hpp"
#include "show/text/terminal.hpp"

namespace landgrab::cli {
namespace {

struct ViewReplay {
  void declare(CLI::App& app) {
    app.add_option("REPLAY", path, "a file from `play --replay`, or a position")
        ->type_name("")
        ->required();
    add_text_flag(app, "-o,--out", out, "FILE", ".html, .png, .gif or .mp4 (default: REPLAY.html)");
    add_text_flag(app, "--turn", turn, "N", "where a page opens, a picture is, or a video ends");
    app.add_flag("--no-open", no_open, "without -o, does not open the page in a browser");
    add_text_flag(app, "--private", private_seats, "SEATS",
                  "whose output and BOT string a page includes: all, none, or seats such as 0,2 "
                  "(default: all, but none for a league's game)");
    add_text_flag(app, "--names", names, "A,B,...", "what a page calls the seats' bots");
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
    check_flags_fit(is_page, is_video);

    const PictureOptions options = picture_options();
    // A missing replay is the likelier mistake, so it is named before a missing folder.
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) LineReader{path};
    const bool is_position = kind_of_file(path) == FileKind::position;
    if (is_position && (is_video || turn || private_seats || names)) {
      throw InputError(
          "{} is a position, which has no turns or bots: it makes a .html or .png, "
          "without --turn, --private or --names",
          quote(path));
    }
    const AtomicFile file(name, path);
    std::string remark;
    if (is_position) {
      write_position(options, is_page, file);
    } else {
      const Result result = is_page ? write_page(options, file) : draw(options, extension, file);
      if (result.ending.empty() && (is_page || !turn)) {
        remark = fmt::format(", up to turn {}: the replay is cut short", result.turns);
      }
    }
    file.publish();
    print(fmt::format("Wrote {}{}\n", printable(name), remark));
    if (!out && !no_open && Terminal::of(stdout).interactive) {
      open_in_browser(std::filesystem::absolute(name));
    }
  }

  void check_flags_fit(bool is_page, bool is_video) const {
    if (is_page && (width || theme)) throw InputError("--width and --theme are not for a page");
    if (!is_page && (private_seats || names)) {
      throw InputError("--private and --names are for a page");
    }
    if (!is_video && (fps || every)) throw InputError("--fps and --every are for .gif and .mp4");
  }

  std::string page_name() const {
    std::filesystem::path name = path == "-" ? "replay" : path;
    for (const char* extension : {".gz", ".jsonl", ".json"}) {
      if (extension_of(name) == extension) name.replace_extension();
    }
    return name.string() + ".html";
  }

  PictureOptions picture_options() const {
    PictureOptions options{path};
    if (turn) options.turn = whole_number("--turn", *turn, 0, INT_MAX);
    if (width) options.width = whole_number("--width", *width, 240, 3840);
    if (theme) options.theme = static_cast<Theme>(static_cast<int>(themes.parse(*theme)));
    if (fps) options.frames_a_second = whole_number("--fps", *fps, 1, 50);
    if (every) options.every = whole_number("--every", *every, 1, INT_MAX);
    return options;
  }

  /// By its bots if they are outside ones, so that a copy of the file is known too.
  bool is_of_a_league(const ReplayReader& replay) const {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(path, ignored).parent_path().filename() ==
               fmt::format("{}.replays", league_database_name) ||
           std::ranges::any_of(replay.result().players, is_league_copy, &PlayerResult::bot);
  }

  SeatSet seats_with_private_data(const ReplayReader& replay) const {
    if (!private_seats) return is_of_a_league(replay) ? SeatSet() : every_seat;
    if (equal_ignoring_case(*private_seats, "all")) return every_seat;
    const auto seats = std::ssize(replay.result().players);
    SeatSet chosen;
    if (equal_ignoring_case(*private_seats, "none")) return chosen;
    for (const std::string_view word : split(*private_seats, ',')) {
      const auto seat = parse_integer(trimmed(word));
      if (!seat || *seat < 0 || *seat >= seats) {
        throw InputError("--private must be all, none, or seats from 0 to {}, not {}", seats - 1,
                         quote(*private_seats));
      }
      chosen.set(*seat);
    }
    return chosen;
  }

  Result write_page(const PictureOptions& options, const AtomicFile& file) const {
    ReplayReader replay(all_games(), options.replay);
    ReplayPageOptions page{.turn = options.turn, .private_seats = seats_with_private_data(replay)};
    if (names) {
      for (const std::string_view name : split(*names, ',')) page.names.emplace_back(trimmed(name));
    }
    file.write(replay_page(replay, page));
    return replay.result();
  }

  void write_position(const PictureOptions& options, bool is_page, const AtomicFile& file) const {
    const Position position = Position::read(all_games(), path);
    if (is_page) {
      file.write(position_page(position));
    } else {
      write_picture(position, options, file);
    }
  }

  static Result draw(const PictureOptions& options, const std::string& extension,
                     const AtomicFile& file) {
    if (extension == ".png") return write_picture(all_games(), options, file);
    return write_video(all_games(), options,
                       extension == ".gif" ? VideoFormat::gif : VideoFormat::mp4, file);
  }

  Parameter themes = Parameter::choice("--theme", {"light", "dark"}, "");
  std::string path;
  std::optional<std::string> out;
  std::optional<std::string> turn;
  std::optional<std::string> width;
  std::optional<std::string> theme;
  std::optional<std::string> fps;
  std::optional<std::string> every;
  std::optional<std::string> private_seats;
  std::optional<std::string> names;
  bool no_open = false;
};

void add_view(CLI::App& program) {
  add_command<ViewReplay>(program, "view",
                          "Show a replay or a position as a page, picture or video",
                          "  landgrab view game.jsonl.gz\n"
                          "  landgrab view game.jsonl.gz -o day40.png --turn 40\n"
                          "  landgrab view game.jsonl.gz -o public.html --private none\n"
                          "  landgrab view game.jsonl.gz -o game.mp4 --theme dark");
}

const Registration view_registration(30, add_view);

}  // namespace
}  // namespace landgrab::cli
