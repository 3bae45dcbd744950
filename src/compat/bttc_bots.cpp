#include "compat/bttc_bots.hpp"

namespace landgrab::bttc {

Route Route::to(Cell target) {
  Route route;
  route.insert(0, target);
  return route;
}

}  // namespace landgrab::bttc
