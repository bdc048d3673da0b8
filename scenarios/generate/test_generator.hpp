#pragma once

#include "engine/options.hpp"
#include "scenarios/generate/unrolling.hpp"

namespace orcheck::scenarios {

/// Finds runs that show the coverage goals of one operation, the shortest first, by bounded model checking in their
/// cone. Its work is counted in solver steps, not in time.
class TestGenerator {
 public:
  /// The coverage goals with one `what`.
  struct Topic {
    std::vector<int> ways;
    CoverageGoal::Need need = CoverageGoal::Need::required;
    bool is_shown = false;
    bool is_shown_deciding = false;
    bool cannot_decide = false;  ///< In any state, reachable or not.
    int clear_depth = 0;         ///< No run of up to this many steps shows it deciding.
  };
  struct Visit {
    Path path;      ///< Of the slice.
    int topic = 0;  ///< What it was looked for to show.
  };
  struct Sighting {
    int topic = 0;
    int length = 0;  ///< Of the part of the run that shows it.
    bool is_deciding = false;
  };

  TestGenerator(const encode::Encoding& encoding, const Slicer& slicer, const CoverageGoals& goals, Backend backend);

  /// For runs of up to `depth` steps and, unless that `is_limit`, for some longer ones.
  void search(int depth, bool is_limit);

  const GoalCone& cone() const { return cone_; }
  const std::vector<Topic>& topics() const { return topics_; }
  const std::vector<Visit>& visits() const { return visits_; }
  /// What the steps of a path of the whole system show. Only a required topic is sighted where it does not decide.
  std::vector<Sighting> sightings_in(const Path& path);

 private:
  /// The runs with a number of steps before the last, in a solver.
  struct Query {
    Unrolling& runs;
    Solver& solver;
    int before = 0;
    bool deciding = true;
  };

  std::unique_ptr<Solver> new_solver();
  Term shows(Unrolling& runs, int topic, int before, bool deciding);
  bool is_shown(int topic, int before, bool deciding);
  bool is_open(int topic, bool deciding) const;
  std::vector<int> open_topics(bool deciding) const;
  void rule_out_impossible();
  bool search_by_length(int depth, bool deciding, bool is_last_resort);
  void search_by_rounds(int rounds, bool deciding);
  bool visit_next(const Query& query, std::vector<int> among);
  Path shortened(Path path, const std::vector<int>& topics, bool deciding);
  void add_visit(Visit visit);

  GoalCone cone_;
  Unrolling unrolling_;
  Backend backend_;
  std::vector<Topic> topics_;
  std::vector<Visit> visits_;
};

}  // namespace orcheck::scenarios
