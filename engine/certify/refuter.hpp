#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "solver/solver.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {

[[noreturn]] inline void fail_recheck(const char* reason) {
  throw InternalFault(std::string("a proof failed its re-check: ") + reason);
}

/// Asks Z3 or cvc5 the questions of a re-check. Some are easy only on bits and some only on integers, so a question
/// that takes long is put both ways in turn.
class Refuter {
 public:
  Refuter(const Terms& terms, Backend wanted) : terms_(terms), backend_(word_level_backend(wanted)) {}

  void add(Term fact);
  /// Throws `Undecidable` if neither way has a method.
  bool can_hold(Term condition);

 private:
  struct Shape {
    bool has_arithmetic = false;
    bool is_finite = true;
  };
  struct Way {
    std::unique_ptr<Solver> solver;
    std::size_t facts = 0;
  };

  const Terms& terms_;
  Backend backend_;
  std::vector<Term> facts_;
  Shape shape_of_facts_;
  std::size_t facts_shaped_ = 0;
  std::map<std::pair<Theory, bool>, Way> ways_;
};

/// Decides the small cases of re-checks. Those that are the same but for the names of their variables are asked once.
/// This assumes no symmetry: it only notices it.
class CaseSolver {
 public:
  CaseSolver(Backend wanted) : refuter_(terms_, wanted) {}

  bool can_hold(const Terms& source, Term condition);

 private:
  Terms terms_;
  Refuter refuter_;
  std::map<std::tuple<bool, Int, Int>, std::vector<Term>> stand_ins_;
  boost::unordered_flat_map<Term, bool> answers_;
};

}  // namespace orcheck::engine
