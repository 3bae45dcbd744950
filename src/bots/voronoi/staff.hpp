#pragma once

#include "bots/voronoi/formation.hpp"
#include "bots/voronoi/roster.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Gives every soldier a post. The posts of one day are the start of the next day's search.
class Staff {
 public:
  Staff(const Weights& weights, Seed seed) : weights_(weights), random_(seed) {}

  /// Weighs about `budget` places.
  void plan(const View& view, Outlook& outlook, const Stakes& stakes, int budget, Roster& roster);

 private:
  /// A place where one more unit would gain.
  struct Vacancy {
    Cell cell;
    double gain = 0;
    /// How many reserves had been placed when the gain was worked out.
    int age = 0;
  };

  void post_near(Soldier& soldier, double reach, int tries);
  double claim_vacancy(const Soldier& soldier, double to_beat);
  void list_vacancies(const View& view, const Roster& roster, int tries);
  bool fill_vacancy(Soldier& soldier, int age);
  void post_reserves(Roster& roster, int most);

  /// What is left of a gain after the march to it.
  double after_march(double gain, const Soldier& soldier, Cell post) const;
  Cell cell_near(Point centre, double reach);

  Weights weights_;
  Random random_;
  int size_ = 0;
  int days_left_ = 0;
  Formation formation_;
  std::vector<Vacancy> vacancies_;
};

}  // namespace landgrab::voronoi
