#include "show/pictures/pictures.hpp"

#include <fmt/format.h>

#include <bit>
#include <climits>

#include "core/text.hpp"
#include "process/child.hpp"
#include "results/public_name.hpp"
#include "show/drawing/position_standing.hpp"
#include "show/pictures/turn_picture.hpp"
#include "show/text/progress_bar.hpp"

namespace landgrab {
namespace {

/// ffmpeg, fed with raw frames.
class Encoder {
 public:
  Encoder(const std::filesystem::path& program, const std::string& settings, const AtomicFile& file)
      : child_(command_for(program, settings, file), 0, [this](std::string_view bytes) {
          if (stderr_.size() < 1000) stderr_ += clipped(bytes, 1000);
        }) {}

  void add(const Canvas& frame) {
    child_.send(frame.pixels());
    if (child_.flush(patience).outcome != Child::Outcome::done) fail();
  }

  void finish() {
    if (!child_.finish(patience)) fail();
  }

 private:
  static constexpr std::chrono::minutes patience{10};

  static Command command_for(const std::filesystem::path& program, const std::string& settings,
                             const AtomicFile& file) {
    Command command{split_command("ffmpeg -v error -y " + settings), inherited_environment()};
    command.words[0] = program;
    command.words.push_back("file:" + file.path().string());
    return command;
  }

  [[noreturn]] void fail() const {
    throw std::runtime_error(
        fmt::format("ffmpeg {}: {}", child_.how_it_ended(), split(trimmed(stderr_), '\n').front()));
  }

  std::string stderr_;
  Child child_;
};

std::string ffmpeg_settings(const TurnPicture& picture, int frames_a_second, VideoFormat format) {
  // A GIF's palette comes from a first frame of swatches. From the game's own, ffmpeg would have to
  // hold them all in memory.
  constexpr std::string_view gif =
      "-filter_complex 'split[a][b];[a]trim=end_frame=1,palettegen[palette];"
      "[b]trim=start_frame=1,setpts=PTS-STARTPTS[game];[game][palette]paletteuse=dither=none' "
      "-final_delay 200 -f gif";
  constexpr std::string_view mp4 =
      "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 "
      "-color_trc iec61966-2-1 -pix_fmt yuv420p -crf 18 -preset veryfast -movflags +faststart "
      "-f mp4";
  return fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i - {}",
                     std::endian::native == std::endian::little ? "bgr0" : "0rgb", picture.width(),
                     picture.height(), frames_a_second, format == VideoFormat::gif ? gif : mp4);
}

/// Pictures get posted, so they show no path or command line.
Result public_standing(const ReplayReader& replay) {
  Result standing = replay.result();
  for (PlayerResult& player : standing.players) {
    if (!names_no_file(replay.game(), player.bot))
      player.bot = public_name(replay.game(), player.bot);
  }
  return standing;
}

TurnPicture picture_for(const ReplayReader& replay, const PictureOptions& options) {
  return {replay.game().info(), replay.playback().frame(), public_standing(replay), options.width,
          options.theme};
}

/// Calls `visit` on the opening and on each turn up to `last`.
template <class Visit>
void play_through(ReplayReader& replay, std::optional<int> last, Visit visit) {
  do {
    visit();
  } while (replay.result().turns < last.value_or(INT_MAX) && replay.next_turn());
  if (last) replay.go_to(*last);
}

}  // namespace

Result write_picture(Games games, const PictureOptions& options, const AtomicFile& file) {
  ReplayReader replay(games, options.replay);
  TurnPicture picture = picture_for(replay, options);
  play_through(replay, options.turn,
               [&] { picture.follow(replay.playback().frame(), public_standing(replay)); });
  file.write(picture.draw(replay.result().turns).png());
  return replay.result();
}

void write_picture(const Position& position, const PictureOptions& options,
                   const AtomicFile& file) {
  const Frame frame = position.playback->frame();
  const Result standing = standing_in(position);
  TurnPicture picture(position.game->info(), frame, standing, options.width, options.theme);
  picture.follow(frame, standing);
  file.write(picture.draw_position().png());
}

Result write_video(Games games, const PictureOptions& options, VideoFormat format,
                   const AtomicFile& file) {
  const auto ffmpeg = find_programs("ffmpeg", environment_variable("PATH"));
  if (ffmpeg.empty()) {
    throw InputError("a video needs the program ffmpeg: on Debian, `sudo apt install ffmpeg`");
  }
  // A first reading finds the length, and any damage before the slow part.
  ReplayReader preview(games, options.replay);
  if (!std::filesystem::is_regular_file(options.replay)) {
    throw InputError("a video reads its replay twice, so that must be a file");
  }
  play_through(preview, options.turn, [] {});
  const int turns = preview.result().turns;
  const int every =
      options.every.value_or(1 + std::max(0, turns - 1) / PictureOptions::usual_frames);

  ReplayReader replay(games, options.replay);
  TurnPicture picture = picture_for(replay, options);
  Encoder encoder(ffmpeg.front(), ffmpeg_settings(picture, options.frames_a_second, format), file);
  if (format == VideoFormat::gif) encoder.add(picture.draw_swatches());
  ProgressBar bar;
  play_through(replay, turns, [&] {
    const int turn = replay.result().turns;
    picture.follow(replay.playback().frame(), public_standing(replay));
    if (turn % every == 0 || turn == turns) encoder.add(picture.draw(turns));
    bar.show({turn, turn, turns, false, "", "turns"});
  });
  encoder.finish();
  return preview.result();
}

}  // namespace landgrab
