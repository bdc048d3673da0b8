#pragma once

#include <memory>

#include "scenarios/generate/test_generator.hpp"
#include "scenarios/scenario.hpp"
#include "support/cancellation.hpp"

namespace orcheck::scenarios {

/// The runs that have been found for all coverage goals of a model.
class TestSuite {
 public:
  /// Throws `InputError` if the model has no initial state or is too large.
  TestSuite(const Model& model, const engine::SearchOptions& options, Cancellation& cancellation,
            const std::set<std::string>& settled);

  /// Bounded model checking, for each operation in its own cone.
  void look_nearby();
  /// All engines, for the topics that are left, are no extras and are about one step.
  void look_far();
  /// Those of the runs that show something that no other does, and the gaps.
  Scenarios scenarios();

 private:
  /// The coverage goals with one `what`, of whichever operation.
  struct Topic {
    std::vector<const CoverageGoal*> ways;
    bool is_shown_deciding = false;
    bool is_impossible = false;
    int clear_depth = 0;

    bool is_required() const { return ways.front()->need == CoverageGoal::Need::required; }
  };
  struct Test {
    Path path;
    int topic = 0;  ///< What it was looked for to show.
    bool is_deciding = true;
    std::vector<TestGenerator::Sighting> sightings;  ///< By the numbers of the whole suite.
  };

  void for_each_group(const std::function<void(std::size_t)>& work);
  int topic_of(std::size_t group, int own) const;
  void add_sightings(std::size_t first_test);
  Scenario scenario_of(const Test& test, const std::vector<TestGenerator::Sighting>& shown,
                       const TestGenerator::Sighting& title) const;

  const Model& model_;
  engine::SearchOptions options_;
  Cancellation& cancellation_;
  bool keeps_trace_ = false;
  std::vector<const Goal*> properties_;
  encode::Encoding encoding_;
  std::vector<CoverageGoals> groups_;
  std::vector<std::unique_ptr<TestGenerator>> generators_;  ///< By group, as far as they have been made.
  std::map<std::string, int> numbers_;
  std::vector<Topic> topics_;
  std::vector<Test> tests_;
};

/// A kept trace grows with the square of its length, or faster.
constexpr int longest_kept_trace = 12;

}  // namespace orcheck::scenarios
