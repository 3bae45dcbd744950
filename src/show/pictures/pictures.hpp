// A replay as a picture or a video, and a position as a picture.

#pragma once

#include <optional>
#include <string>

#include "io/atomic_file.hpp"
#include "match/any_game.hpp"
#include "replay/position.hpp"
#include "show/drawing/palette.hpp"

namespace landgrab {

struct PictureOptions {
  std::string replay;
  /// The turn to show, or to end on. Empty means the last.
  std::optional<int> turn;
  int width = 960;
  Theme theme = Theme::light;
  int frames_a_second = 20;
  /// Turns from one frame to the next. Empty means as few as keep to `usual_frames`.
  std::optional<int> every;

  static constexpr int usual_frames = 600;
};

enum class VideoFormat { gif, mp4 };

// Each returns the standing at the last turn shown, and throws InputError.
Result write_picture(Games games, const PictureOptions& options, const AtomicFile& file);
Result write_video(Games games, const PictureOptions& options, VideoFormat format,
                   const AtomicFile& file);

/// Uses only the width and the theme of the options.
void write_picture(const Position& position, const PictureOptions& options, const AtomicFile& file);

}  // namespace landgrab
