#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/random/compare.hpp"
#include "tests/random/every_size.hpp"
#include "tests/random/gates.hpp"
#include "tests/random/generator/generator.hpp"
#include "tests/random/sampling.hpp"

namespace orcheck::random {

/// What a run covered: a comparison that only sees shallow refutations of simple models would show little.
class Mix {
 public:
  void add_constructs(const Model& model, const RandomModel& source, const Reference& reference);
  void add_reference(const Model& model, const Reference& reference, double seconds);
  void add_results(const std::string& checker, const Model& model, const Comparison& comparison, double seconds);
  /// Of the checker's results, if it has any.
  std::optional<double> percent_decided(const std::string& checker) const;
  void print() const;

  DiffCounts diffs;
  SizeCounts sizes;
  SampleCounts samples;

 private:
  struct Tally {
    int models = 0;
    int results = 0;
    int proved = 0;
    int refuted = 0;
    int with_trace = 0;  ///< Of the refuted.
    int deep = 0;
    double seconds = 0;

    void add(const Goal& goal, verify::Verdict verdict, int depth);
  };

  std::map<std::string, int> constructs_;
  std::map<std::string, Tally> tallies_;
  std::map<int, int> theorem_uses_;
  int models_ = 0;
  int exhaustive_ = 0;
  int without_initial_state_ = 0;
  int depth_of_others_ = 0;
};

}  // namespace orcheck::random
