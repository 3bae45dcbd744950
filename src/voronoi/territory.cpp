#include "voronoi/territory.hpp"

#include <algorithm>

namespace landgrab::voronoi {

int Territory::owner(Cell cell) const {
  for (int seat = 0; seat < seats; ++seat) {
    if (controlled[seat].has(cell)) return seat;
  }
  return nobody;
}

std::string Territory::to_bytes(int size, char disputed) const {
  std::string bytes(static_cast<std::size_t>(size) * size, disputed);
  for (int seat = 0; seat < seats; ++seat) {
    const auto mark = static_cast<char>(disputed + 1 + seat);
    for (int x = 0; x < size; ++x) {
      for (Row rest = controlled[seat].rows[x]; rest != 0;) {
        const Row run = lowest_run(rest);
        std::fill_n(&bytes[x * size + first_cell(run)], cell_count(run), mark);
        rest ^= run;
      }
    }
  }
  return bytes;
}

}  // namespace landgrab::voronoi
