#pragma once

#include <deque>
#include <vector>

#include "replay/replay_reader.hpp"
#include "show/pictures/canvas.hpp"

namespace landgrab {

/// A turn as a picture: the board, the scores and a chart of cells so far.
class TurnPicture {
 public:
  /// The replay must outlive it.
  TurnPicture(const ReplayReader& replay, int width, Theme theme);

  /// Takes note of the replay's current turn. Call it for each, in order.
  void follow();
  /// The turn last followed. The chart has room for `turns`.
  const Canvas& draw(int turns);
  /// Every colour that a picture may have, for a format that needs them in advance.
  const Canvas& draw_swatches();

  /// Both are even, as video needs.
  int width() const { return width_; }
  int height() const { return height_; }

 private:
  Point on_board(double x, double y) const;
  void draw_ground();
  void draw_pieces();
  void draw_scores();
  void draw_chart(int turns);

  const ReplayReader& replay_;
  Palette palette_;
  Frame frame_;
  int width_;
  /// Pixels for each of a picture that is 960 wide, in which the layout is given.
  double scale_;
  double cell_;
  int height_;
  Canvas canvas_;
  std::vector<PerSeat<int>> cells_;
  /// The pieces of the last few turns, newest first.
  std::deque<std::vector<Frame::Piece>> trails_;
};

}  // namespace landgrab
