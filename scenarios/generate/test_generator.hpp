#pragma once

#include <set>

#include "engine/options.hpp"
#include "scenarios/generate/runs.hpp"
#include "support/task.hpp"

namespace orcheck::scenarios {

/// Finds runs that show the coverage goals, the shortest first. Its work is counted in solver steps, not in time.
class TestGenerator {
 public:
  /// The coverage goals with one `what`.
  struct Topic {
    std::vector<const CoverageGoal*> ways;
    bool is_shown = false;
    bool is_shown_deciding = false;
    bool is_impossible = false;
    int clear_depth = 0;  ///< No run of up to this many steps shows it deciding.

    bool is_required() const { return ways.front()->need == CoverageGoal::Need::required; }
  };
  struct Visit {
    Path path;
    int topic = 0;  ///< What it was looked for to show.
  };

  TestGenerator(encode::Encoding& encoding, const std::vector<CoverageGoal>& goals,
                const engine::SearchOptions& options);

  /// Bounded model checking, for runs of up to `depth` steps.
  void look_nearby(int depth);
  /// All engines, for the required coverage goals that are left and are about one step.
  void look_far(Cancellation& cancellation);

  const std::vector<Topic>& topics() const { return topics_; }
  const std::vector<Visit>& visits() const { return visits_; }
  /// The topics that some step of the run shows, as well as any run does.
  std::set<int> shown_by(const Path& path);

 private:
  Term shows(int topic, int step, bool deciding);
  bool is_wanted(int topic, bool deciding) const;
  void sweep(int depth, bool deciding);
  std::unique_ptr<Solver> solver_with(const std::vector<Term>& facts);
  std::vector<std::vector<int>> groups(int length, bool deciding);
  bool visit_next(Solver& solver, const std::vector<int>& group, int length, bool deciding);
  void add_visit(Visit visit);

  encode::Encoding& encoding_;
  const engine::SearchOptions& options_;
  System before_unrolling_;
  Runs runs_;
  std::vector<Topic> topics_;
  std::vector<Visit> visits_;
  std::map<std::tuple<int, int, bool>, Term> shows_;
};

}  // namespace orcheck::scenarios
