#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/cube.hpp"
#include "solver/evaluator.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// Widens one state to many that behave alike. It follows the evaluation of some conditions, with the inputs fixed, and
/// keeps only the comparisons on the state that decided them. These stay at word level: `x + y <= 9`, not bits of `x`.
class Projection {
 public:
  explicit Projection(System& system);

  /// The conditions hold for these values, and so for these inputs in every state of the result.
  Cube around(const std::vector<Int>& state, const std::vector<Int>& inputs, std::span<const Term> conditions);
  /// A term that is at most 0 exactly where the literal holds, if the literal bounds a quantity.
  std::optional<Term> excess(Term literal);

 private:
  void justify(Term condition);
  Term simplified(Term integer);
  void keep(Term literal);
  void keep_comparison(const Node& node);
  bool is_name(Term integer) const;
  int cost(Term term);

  System& system_;
  Terms& terms_;
  Evaluator evaluator_;
  boost::unordered_flat_map<Term, bool> ordered_;  ///< By state variable.
  std::vector<int> costs_;                         ///< By node: roughly how many state variables it reads.
  std::vector<Term> pending_;
  boost::unordered_flat_map<Term, Term> visited_;
  Cube cube_;
};

}  // namespace orcheck
