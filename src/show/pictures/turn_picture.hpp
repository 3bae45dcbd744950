#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "match/result.hpp"
#include "show/pictures/canvas.hpp"

namespace landgrab {

/// A turn as a picture: the board, the scores and a chart of cells so far.
class TurnPicture {
 public:
  /// `opening` gives the size of the board, and `standing` the bots.
  TurnPicture(const GameInfo& game, Frame opening, const Result& standing, int width, Theme theme);

  /// Records a turn, for the trails and the chart. Call it for each turn, in order.
  void follow(Frame frame, const Result& standing);
  /// The turn last followed. The chart has room for `turns`.
  const Canvas& draw(int turns);
  /// The board last followed, as a position, which has no seed and no chart.
  const Canvas& draw_position();
  /// Every colour that a picture may have, for a format that needs them in advance.
  const Canvas& draw_swatches();

  /// Both are even, as video needs.
  int width() const { return width_; }
  int height() const { return height_; }

 private:
  Point on_board(double x, double y) const;
  void draw_board(const std::string& caption);
  void draw_ground();
  void draw_pieces();
  void draw_scores(const std::string& caption);
  void draw_chart(int turns);

  const GameInfo& game_;
  Result standing_;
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
