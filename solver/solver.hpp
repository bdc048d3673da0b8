#pragma once

#include <memory>
#include <span>

#include "solver/backends/backend.hpp"
#include "solver/terms.hpp"
#include "support/task.hpp"

namespace orcheck::inline solver {

/// Thrown by `solve` when the solver's allowance is used up. It can go on once it is allowed more.
struct OutOfWork {};

/// Thrown by `solve` when a solver has no method for the question, as with some products of integers.
struct Undecidable {};

/// An incremental solver over the terms of one store. It is made, used and destroyed on one thread.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Asserts for good that one of the literals holds.
  virtual void add_clause(std::span<const Term> literals) = 0;
  void add(Term fact) { add_clause({&fact, 1}); }
  /// Asserts the clause for the questions that assume `activation`, a variable that has no other use.
  virtual void add_clause_under(Term activation, std::span<const Term> literals) {
    std::vector<Term> clause(literals.begin(), literals.end());
    clause.push_back(!activation);
    add_clause(clause);
  }
  /// Says that it will not be assumed again.
  virtual void retire(Term activation) { add(!activation); }

  /// Whether the facts can hold together with all the assumptions and, unless it is empty, one literal of the clause.
  /// Throws `Cancelled` within a second of a request to stop.
  virtual bool solve(std::span<const Term> assumptions, std::span<const Term> clause) = 0;
  bool solve(std::initializer_list<Term> assumptions) { return solve({assumptions.begin(), assumptions.size()}, {}); }

  /// Whether the condition can hold with the facts. Nothing of it is kept for the next question.
  virtual bool can_hold(Term condition) { return solve({condition}); }

  /// After `true`, and until the next clause or question.
  virtual Int value(Term variable) = 0;
  /// After `false`: whether the answer may rest on this assumption.
  virtual bool needed(Term assumption) = 0;

  /// Work is counted the same way in every run, unlike time. A unit is roughly a microsecond.
  std::int64_t work() const { return work_; }
  void allow(std::int64_t more_work) { work_limit_ = work_ + more_work; }

 protected:
  void charge(std::int64_t work) { work_ += work; }
  std::int64_t work_left() const { return work_limit_ - work_; }

 private:
  std::int64_t work_ = 0;
  std::int64_t work_limit_ = INT64_MAX;
};

/// How Z3 and cvc5 are told about integers. Only bit-vectors need a range with two ends. `first_order` is `integers`
/// with ids of any number, functions of them and `forall`, but not `total`.
enum class Theory { bit_vectors, integers, first_order };

struct SolverChoice {
  Backend backend = Backend::cadical;
  Theory theory = Theory::bit_vectors;
  bool only_refutes = false;  ///< Its questions are expected to have no solution, and little that is not linear.
  /// A SAT solver that is asked first, about the part that has no integers without bounds.
  Backend skeleton = Backend::automatic;
};

std::unique_ptr<Solver> make_solver(const Terms& terms, SolverChoice choice);

}  // namespace orcheck::inline solver
