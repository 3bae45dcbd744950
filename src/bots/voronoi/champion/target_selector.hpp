#pragma once

#include "bots/voronoi/point.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// Chooses one victim, and offers the others a quiet border by not pushing it. The offer is
/// withdrawn from a player that takes our cells or units, and made again once it has stopped.
class TargetSelector {
 public:
  enum class Stance { attack, answer, quiet };

  /// Once a day.
  void observe(const View& view);

  Stance towards(int seat) const;

 private:
  void choose_victim(const View& view);
  void note_offences(const View& view);

  int victim_ = nobody;
  /// The cells that each has lately taken from us, with a lost unit counted as many.
  PerSeat<double> grudges_{};
  /// A cell that changes hands is often disputed in between.
  PerSeat<Bitboard> last_owned_{};
};

}  // namespace landgrab::voronoi
