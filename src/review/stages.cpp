#include "review/stages.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <numeric>

#include "core/worker_pool.hpp"
#include "review/candidate_sums.hpp"

namespace landgrab {
namespace {

// The second stage gives this many times the first stage's rollouts to one turn in so many. The
// third gives each finalist so many batches of the first stage's size.
constexpr int second_stage_factor = 3;
constexpr int turns_per_second_look = 4;
constexpr int confirmation_batches = 16;
/// The highest chance that a review lists any order that cost nothing.
constexpr double false_alarm_rate = 0.01;

struct ReviewedTurn : TurnToReview {
  std::unique_ptr<Decision> decision;
  std::optional<CandidateSums> sums;
  double apparent_cost = 0;
  double cost = 0;
};

/// The `most` costliest mistakes. One that repeats a costlier one is added to that one.
std::vector<Mistake> worst_distinct(std::vector<Mistake> mistakes, int most) {
  constexpr int turns_apart = 3;
  std::ranges::stable_sort(mistakes, std::greater(),
                           [](const Mistake& it) { return it.cost.mean; });
  std::vector<Mistake> listed;
  for (Mistake& mistake : mistakes) {
    const auto original = std::ranges::find_if(listed, [&](const Mistake& it) {
      return std::abs(it.turn - mistake.turn) <= turns_apart &&
             it.explanation.subject == mistake.explanation.subject;
    });
    if (original != listed.end()) {
      std::vector<int>& turns = original->repeated_in;
      turns.insert(std::ranges::lower_bound(turns, mistake.turn), mistake.turn);
    } else if (std::ssize(listed) < most) {
      listed.push_back(std::move(mistake));
    }
  }
  return listed;
}

/// Runs the three stages of a review. Steps 1 and 2 choose; only step 3's rollouts are evidence.
class ReviewStages {
 public:
  ReviewStages(const Reviewer& reviewer, const ReviewOptions& options,
               std::vector<ReviewedTurn> turns)
      : options_(options),
        least_cost_(reviewer.least_cost),
        batch_(2 *
               std::max(1, static_cast<int>(std::lround(reviewer.rollouts * options.effort / 2)))),
        turns_(std::move(turns)),
        finalists_(3 * options.most_mistakes + 1),
        second_looks_(std::max(2 * finalists_, std::ssize(turns_) / turns_per_second_look)),
        review_{options.seat, reviewer.unit} {
    const auto all = std::ssize(turns_);
    // A batch of the third stage has two candidates, and so takes about half the time.
    total_work_ = all + second_stage_factor * std::min(all, second_looks_) +
                  confirmation_batches * std::min(all, finalists_) / 2;
  }

  Review run(const GameUnderReview& game) {
    // Step 1: a few rollouts of every candidate in every turn.
    in_parallel(std::ssize(turns_), 1, [&](int index) {
      ReviewedTurn& turn = turns_[index];
      turn.decision = game.decision(turn.turn, turn.put_out);
      if (!turn.decision) return;
      turn.sums.emplace(*turn.decision);
      sample(turn, batch_);
    });
    std::erase_if(turns_, [](const ReviewedTurn& turn) { return !turn.decision; });

    // Step 2: more rollouts in the turns that look worst.
    std::ranges::stable_sort(turns_, std::greater(), &ReviewedTurn::apparent_cost);
    const auto looked_at = std::min(std::ssize(turns_), second_looks_);
    in_parallel(looked_at, second_stage_factor,
                [&](int index) { sample(turns_[index], second_stage_factor * batch_); });

    // Step 3: new rollouts of the played order and the best other one, in the worst of those.
    std::ranges::stable_sort(turns_.begin(), turns_.begin() + looked_at, std::greater(),
                             &ReviewedTurn::apparent_cost);
    confirm(std::span(turns_).first(std::min(looked_at, finalists_)));

    std::ranges::sort(turns_, {}, &ReviewedTurn::turn);
    for (const ReviewedTurn& turn : turns_) {
      review_.costs.push_back({turn.turn, std::max(0.0, turn.cost)});
    }
    review_.rollouts = rollouts_;
    return std::move(review_);
  }

 private:
  void in_parallel(std::int64_t count, double work_each, const std::function<void(int)>& job) {
    if (count == 0) return;
    run_in_parallel(static_cast<int>(count), options_.threads, [&](int index) {
      job(index);
      const std::scoped_lock lock(progress_mutex_);
      work_done_ += work_each;
      if (options_.on_progress) options_.on_progress(std::llround(work_done_), total_work_);
    });
  }

  Seed seed_for(const ReviewedTurn& turn, bool confirming) const {
    return Random::derive(options_.seed, 2 * turn.turn + (confirming ? 1 : 0));
  }

  void sample(ReviewedTurn& turn, int count) {
    turn.sums->sample(count, seed_for(turn, false));
    turn.apparent_cost = turn.sums->apparent_cost();
    turn.cost = turn.sums->cross_validated_cost();
    rollouts_ += std::int64_t{count} * turn.decision->candidates();
  }

  void confirm(std::span<ReviewedTurn> finalists) {
    const int count = confirmation_batches * batch_;
    std::vector differences(finalists.size(), std::vector<double>(count));
    in_parallel(std::ssize(finalists) * confirmation_batches, 0.5, [&](int job) {
      const int finalist = job / confirmation_batches;
      const ReviewedTurn& turn = finalists[finalist];
      const auto [played, better] = turn.sums->best_pair();
      const int first = job % confirmation_batches * batch_;
      for (int index = first; index < first + batch_; ++index) {
        const Seed seed = Random::derive(seed_for(turn, true), index);
        differences[finalist][index] =
            turn.decision->roll_out(better, seed) - turn.decision->roll_out(played, seed);
      }
    });
    rollouts_ += 2 * std::ssize(finalists) * count;
    for (std::size_t index = 0; index < finalists.size(); ++index) {
      judge(finalists[index], differences[index]);
    }
    review_.mistakes = worst_distinct(std::move(review_.mistakes), options_.most_mistakes);
  }

  /// A one-sided paired t-test, with Bonferroni's correction for the number of finalists.
  void judge(ReviewedTurn& turn, const std::vector<double>& differences) {
    const auto count = static_cast<double>(differences.size());
    const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / count;
    double squares = 0;
    for (const double difference : differences)
      squares += (difference - mean) * (difference - mean);
    const double error = std::sqrt(squares / (count - 1) / count);
    const double threshold =
        student_quantile(count - 1, 1 - false_alarm_rate / static_cast<double>(finalists_));
    turn.cost = mean;
    if (mean < least_cost_ || mean <= threshold * error) return;

    Explanation explanation = turn.decision->explain(turn.sums->best_pair().better);
    if (!turn.failure.empty()) {
      explanation.subject = turn.failure;
      explanation.why = turn.put_out ? turn.failure : turn.failure + ", and " + explanation.why;
    }
    const double margin = student_975(count - 1) * error;
    review_.mistakes.push_back({turn.turn, {mean, mean - margin, mean + margin}, explanation});
  }

  const ReviewOptions& options_;
  double least_cost_;
  int batch_;
  std::vector<ReviewedTurn> turns_;
  std::ptrdiff_t finalists_;
  std::ptrdiff_t second_looks_;
  Review review_;
  std::atomic<std::int64_t> rollouts_ = 0;
  std::mutex progress_mutex_;
  double work_done_ = 0;
  std::int64_t total_work_ = 0;
};

}  // namespace

Review review_turns(const Reviewer& reviewer, const GameUnderReview& game,
                    std::span<const TurnToReview> turns, const ReviewOptions& options) {
  std::vector<ReviewedTurn> reviewed;
  for (const TurnToReview& turn : turns) reviewed.push_back({turn});
  return ReviewStages(reviewer, options, std::move(reviewed)).run(game);
}

}  // namespace landgrab
