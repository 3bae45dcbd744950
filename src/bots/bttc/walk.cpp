#include "bots/bttc/walk.hpp"

#include <fmt/format.h>

namespace landgrab::bttc {

void draw_path(Cell from, std::span<const Cell> path, Notes& notes, std::string_view colour) {
  if (!notes.wanted) return;
  for (std::size_t index = 0; index < path.size(); ++index) {
    const Cell to = path[index];
    const bool goes_on =
        index + 1 < path.size() && (path[index + 1].x == from.x || path[index + 1].y == from.y);
    if (goes_on) continue;
    notes.draw(fmt::format("@line {} {} {} {} {}", from.x, from.y, to.x, to.y, colour));
    from = to;
  }
}

}  // namespace landgrab::bttc
