#pragma once

#include <set>
#include <string>
#include <vector>

#include "interpret/state.hpp"
#include "model/model.hpp"

namespace orcheck::random {

/// Tells states apart by their cells, memory and trace, less what no query of the model can observe: events and fields
/// that no pattern names, earlier repeats of an event that is never counted, and the order of events that is never
/// asked for. States with one key therefore have the same future. A `cat` file may observe all of the trace.
class StateKeys {
 public:
  explicit StateKeys(const Model& model);
  std::string of(const interpret::State& state) const;

 private:
  struct Observed {
    bool at_all = false;
    bool counted = false;
    bool ordered = false;
    std::set<int> fields;
  };

  void observe(const Pattern& pattern, bool counted, bool ordered);
  std::string of(const interpret::RecordedEvent& recorded) const;

  std::vector<Observed> events_;
  bool observes_latest_ = false;
};

}  // namespace orcheck::random
