// A replay in the form that the page reads: a heading, chapters and an ending, each as JSON text.
// A chapter is a run of turns that is compressed by itself, so seeking unpacks only one, and a live
// game can add more. viewer/src/replay/chapter.js decodes it. Encoder and decoder always ship
// together, so the format has no version.

#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "replay/position.hpp"
#include "replay/replay_reader.hpp"
#include "show/page/privacy.hpp"

namespace landgrab {

/// Half the length of the longest string that browsers accept.
inline constexpr std::size_t max_viewer_data_bytes = std::size_t{256} << 20;

/// The replay's heading, with the seats named as in `shown`. It also says which bots are built in,
/// and whose private data is left out.
std::string viewer_heading(const ReplayReader& replay, const Result& shown, SeatSet private_seats);

/// Groups turns into chapters, and compresses them.
class ChapterEncoder {
 public:
  ChapterEncoder() = default;
  /// The first turn to be added has this number.
  explicit ChapterEncoder(int first_turn) : turn_(first_turn) {}

  /// Adds the replay's current turn.
  void add(const ReplayReader& replay);
  void add(const Frame& frame, std::span<const PlayerResult> players,
           std::span<const Answer> answers);

  bool empty() const { return rows_.empty(); }
  /// Whether the chapter is as large as the page can decode without a noticeable delay.
  bool full() const;
  /// The chapter of the turns added since the last call. Throws InputError once all chapters
  /// together pass max_viewer_data_bytes.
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
  /// Each kind of data has its own stream, which compresses better.
  std::array<std::string, stream_count> streams_;
  std::vector<Frame::Piece> previous_;
};

/// The standing once the replay has been read to its end.
std::string viewer_ending(const Result& result);

/// A position, in the form of a replay with one turn.
struct EncodedPosition {
  std::string heading;
  std::string chapter;
};

EncodedPosition encode_position(const Position& position);

}  // namespace landgrab
