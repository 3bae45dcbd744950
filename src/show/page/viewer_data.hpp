// A film is a replay as the page reads it: a heading, chapters of frames, and an ending, each as
// JSON text. A chapter decodes by itself, so seeking is quick and a live game can add more.
// viewer/src/replay/chapter.js is the other side. Both ship together, so it has no version.

#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "replay/replay_reader.hpp"

namespace landgrab {

/// Browsers refuse a string of twice this.
inline constexpr std::size_t max_viewer_data_bytes = std::size_t{256} << 20;

std::string viewer_heading(const GameInfo& game, const Settings& options, const Result& result);

/// Cuts turns into chapters.
class ChapterEncoder {
 public:
  /// Adds the replay's current turn.
  void add(const ReplayReader& replay);
  void add(const Frame& frame, std::span<const PlayerResult> players,
           std::span<const Answer> answers);

  bool empty() const { return rows_.empty(); }
  /// Whether the chapter has all that decodes in a blink.
  bool full() const;
  /// The chapter of the turns added since the last. Throws InputError past max_film_bytes.
  std::string cut();

 private:
  enum Stream { notes, layers, roster, exact, step_low, step_middle, step_high, stream_count };

  void add_summary(const Frame& frame, std::span<const PlayerResult> players,
                   std::span<const Answer> answers);
  void add_notes(const Frame& frame, std::span<const Answer> answers);
  void add_pieces(const std::vector<Frame::Piece>& pieces);
  void add_step(double from, double to);

  int turn_ = 0;
  std::size_t bytes_cut_ = 0;
  std::vector<std::string> rows_;
  std::vector<std::string> marks_;
  /// Like is kept with like, which compresses better.
  std::array<std::string, stream_count> streams_;
  std::vector<Frame::Piece> previous_;
};

/// The standing once the replay has been read to its end.
std::string viewer_ending(const Result& result);

}  // namespace landgrab
