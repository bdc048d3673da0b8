#pragma once

#include <set>
#include <string>
#include <vector>

#include "interpret/explain/story.hpp"

namespace orcheck::scenarios {

/// A run to use as a test.
struct Scenario {
  std::string name;                ///< Letters, digits and `_`; no other scenario of its set has it.
  std::vector<std::string> shows;  ///< What it covers, in words. It is named for the first.
  interpret::Story story;
  int goal = -1;  ///< Index in `Model::goals`, if it is the trace of one.
  Sizes sizes;    ///< Of the open types.
};

/// Something that no scenario shows.
struct Gap {
  std::string what;
  Location location;
  std::string why;  ///< Such as `no run has it`.
};

struct Scenarios {
  std::vector<Scenario> all;
  int covered = 0;  ///< How many things they show.
  std::vector<Gap> gaps;
  std::set<std::string> required;  ///< The cases that were looked for, like the next.
  std::set<std::string> extras;
  bool cut_short = false;  ///< Time ran out, so another call may find more.
};

}  // namespace orcheck::scenarios
