#pragma once

#include <map>

#include "interpret/specification.hpp"
#include "model/sites.hpp"

// What the attempts of a test have reached in the model.

namespace orcheck::scenarios {

/// An `accept`, a `reject` or a clause. A clause is reached by an attempt that fails it.
struct TestPoint {
  enum class Kind { accept, reject, clause };

  Kind kind = Kind::accept;
  int operation = -1;  ///< -1 for a `cat` check, which any operation may break.
  Location location;   ///< No place for the acceptance of an operation that has no check.
};

/// Where the verdict is given, and the clauses that fail.
std::vector<Location> points_reached(const Model& model, const Event& operation, const interpret::Decision& decision,
                                     const interpret::Assessment& assessment);

struct Tally {
  struct Verdicts {
    std::int64_t accepted = 0;
    std::int64_t rejected = 0;
  };

  explicit Tally(const Model& model);

  void add(int operation, bool accepted, const std::vector<Location>& reached);

  std::map<int, Verdicts> verdicts;  ///< By operation.
  std::vector<TestPoint> unreached;
};

/// Whether some run of the model reaches a point. `bounded` is none within the depth.
enum class Reach { unknown, reachable, bounded, unreachable };

/// What the model's runs could have added to a tally.
struct Shortfall {
  std::vector<Reach> points;  ///< For each that is unreached.
  /// Operations that were never rejected, only because the orchestrator makes no call that would be.
  std::vector<int> never_tried;
  bool is_cut_short = false;
  bool has_open_types = false;
};

}  // namespace orcheck::scenarios
