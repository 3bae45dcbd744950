#include "voronoi/territory.hpp"

#include <cassert>

namespace landgrab::voronoi {

int Territory::owner(Cell cell) const {
  assert(is_on_board(cell, max_size));
  for (int seat = 0; seat < seats; ++seat) {
    if (controlled[seat].has(cell)) return seat;
  }
  return nobody;
}

std::string Territory::to_bytes(int size, char disputed) const {
  std::string bytes(static_cast<std::size_t>(size) * size, disputed);
  write_bytes(bytes.data(), size, disputed);
  return bytes;
}

}  // namespace landgrab::voronoi
