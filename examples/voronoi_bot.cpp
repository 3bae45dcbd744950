// A starter bot for Voronoi: each unit walks out from home along a ray of its own.
//
//   landgrab play voronoi examples/voronoi_bot.cpp fan random idle

#include <cmath>
#include <iostream>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Unit {
  int id = 0;
  double x = 0;
  double y = 0;
};

void print_move(int seat, int size, const Unit& unit) {
  const double from_home = std::hypot(seat >= 2 ? size - unit.x : unit.x,
                                      seat == 1 || seat == 2 ? size - unit.y : unit.y);
  const double angle = (unit.id * 37 % 90 - seat * 90) * (std::numbers::pi / 180);
  std::cout << (from_home < 0.45 * size ? 1 : 0) << ' ' << angle << ' ';
}

}  // namespace

int main() {
  std::string game;
  std::string rules;
  int version = 0;
  int seat = 0;
  int days = 0;
  int spawn = 0;
  int size = 0;
  std::cin >> game >> version >> seat >> days >> spawn >> size >> rules;
  std::cout.precision(17);
  std::cout << "ready" << std::endl;  // Or ask for more, as in "ready map yesterday".

  std::vector<Unit> units;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string keyword;
    words >> keyword;
    int owner = 0;
    std::size_t count = 0;
    if (keyword == "units" && words >> owner >> count && owner == seat) {
      units.resize(count);
      for (Unit& unit : units) words >> unit.id >> unit.x >> unit.y;
    } else if (keyword == "go") {
      for (const Unit& unit : units) print_move(seat, size, unit);
      std::cout << std::endl;  // endl flushes.
    }
  }
}
