#pragma once

#include <map>

#include "bots/voronoi/formation.hpp"
#include "bots/voronoi/roster.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Until the armies meet, every day at full speed counts. So each soldier gets a straight course,
/// rated by the ground that it holds on several days to come, beside the next recruits' courses.
class Opening {
 public:
  Opening(const Weights& weights, Seed seed);

  /// Sets the course of each soldier that is still far from the enemies.
  void plan(const View& view, const Tracker& tracker, const Diplomacy& diplomacy,
            const DistanceField& enemies, Roster& roster);

 private:
  struct Runner {
    int id = 0;
    Point start;
    /// The days until a recruit sets out.
    int delay = 0;
    Point goal;
    /// One that is near an enemy only walks to its post.
    bool is_free = true;

    std::optional<Cell> cell_after(double days, Point towards) const;
  };

  /// One day to come, which stands for the `span` days around it.
  struct Moment {
    double days = 0;
    double span = 0;
    Outlook outlook;
    Formation formation;
  };

  std::vector<Runner> line_up(const View& view, const DistanceField& enemies,
                              const Roster& roster) const;
  /// Returns the cells a day that it gains on its best course.
  double steer(Runner& runner, int tries);
  double gain(const Runner& runner, Point goal);

  Weights weights_;
  Random random_;
  int size_ = 0;
  double horizon_ = 0;
  Stakes stakes_;
  std::vector<Moment> moments_;
  /// Yesterday's, by unit id.
  std::map<int, Point> goals_;
};

}  // namespace landgrab::voronoi
