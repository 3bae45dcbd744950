// A starter bot for Back to the Code: it walks to the nearest neutral cell.
//
//   landgrab play bttc examples/bttc_bot.cpp nearest

// CodinGame compiles without -O. This turns optimisation on, and must come before every #include.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__)
#pragma GCC optimize("O3,inline")
#endif

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr int width = 35;
constexpr int height = 20;

struct Cell {
  int x = 0;
  int y = 0;
};

Cell choose_target(Cell me, const std::vector<std::string>& rows) {
  Cell target = me;
  int least = width + height;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      // Not the cell we stand on: if that is still neutral, a rival shares it and nobody gets it.
      const int distance = std::abs(x - me.x) + std::abs(y - me.y);
      if (rows[y][x] != '.' || distance == 0 || distance >= least) continue;
      least = distance;
      target = {x, y};
    }
  }
  return target;
}

}  // namespace

int main() {
  int opponents = 0;
  std::cin >> opponents;
  for (int round = 0; std::cin >> round;) {
    std::vector<Cell> pawns(1 + opponents);  // Ours comes first.
    int back_left = 0;
    for (Cell& pawn : pawns) std::cin >> pawn.x >> pawn.y >> back_left;
    std::vector<std::string> rows(height);
    for (std::string& row : rows) std::cin >> row;

    const Cell target = choose_target(pawns[0], rows);
    std::cerr << "@cell " << target.x << ' ' << target.y << '\n';  // Drawn into the replay.
    std::cout << target.x << ' ' << target.y << std::endl;         // endl flushes.
  }
}
