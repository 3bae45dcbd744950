#include "voronoi/supply.hpp"

namespace landgrab::voronoi {

// Supply sweeps the rows away from home, then back and forth for as long as it gains ground. Most
// territories are done after the first sweep.
bool find_cut_off(const Bitboard& controlled, Cell home, int size, Bitboard& cut_off) {
  cut_off = controlled;
  auto& unreached = cut_off.rows;
  unreached[home.x] ^= runs_touching(unreached[home.x], Row{1} << home.y);

  for (int step = home.x == 0 ? 1 : -1;; step = -step) {
    int x = step > 0 ? 0 : size - 1;
    Row supplied = 0;
    Row gained = 0;
    Row remaining = 0;
    for (int row = 0; row < size; ++row, x += step) {
      if (unreached[x] != 0) {
        const Row runs = runs_touching(unreached[x], widened(supplied));
        unreached[x] ^= runs;
        gained |= runs;
        remaining |= unreached[x];
      }
      supplied = controlled.rows[x] ^ unreached[x];
    }
    if (remaining == 0) return false;
    if (gained == 0) return true;
  }
}

}  // namespace landgrab::voronoi
