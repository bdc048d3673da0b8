#pragma once

#include <vector>

#include "solver/evaluator.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// Conjectures such as `size == 3 implies ring[0] == stamp[2]` and `seen implies ready == stamp + 5min`: for each value
/// of each small variable, which integers without bounds differ by a constant.
class GuardedEqualities {
 public:
  GuardedEqualities(System& system, const Cone& cone);

  /// Weakens them so that they hold of the evaluator's state, and says whether that changed them.
  bool allow(Evaluator& state);
  std::vector<Term> conjectures() const;

 private:
  /// That a quantity equals an earlier one, or itself, plus the offset.
  struct Link {
    std::size_t leader = 0;
    Int offset;

    friend auto operator<=>(const Link&, const Link&) = default;
  };
  struct Case {
    Term guard;
    std::vector<Link> links;  ///< By quantity. Empty until some state has met the guard.
  };

  Terms& terms_;
  std::vector<Term> quantities_;
  std::vector<Case> cases_;  ///< The first has no guard.
};

}  // namespace orcheck::engine
