#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/terms.hpp"

namespace orcheck::inline solver {

/// Conflict-driven clause learning for very many short queries. Each query decides and propagates only within its
/// *domain*: the variables that its literals and the kept ones depend on (as in rIC3, by Su and others).
///
/// A model of the domain is a model of everything if the other clauses only define further variables, or hold once an
/// activation literal outside the domain is false. It is for the caller to state dependencies so that this is true.
///
/// A variable is the node of a `Term`, and a literal is the term.
class Cdcl {
 public:
  Cdcl();

  void reserve(std::size_t variables);
  void add_clause(std::span<const Term> literals);
  /// A domain that has `variable` also has `other`.
  void depend(Term variable, Term other);
  /// Puts it in every domain.
  void keep(Term variable);
  /// Says that propagation gives it a value once those that it depends on have one.
  void mark_defined(Term variable) { variables_[variable.node()].is_defined = true; }
  /// Says that it occurs only negated, so that it is best false unless it is assumed.
  void mark_activation(Term variable) { variables_[variable.node()].is_activation = true; }
  /// Says that about this many clauses will never be needed again.
  void note_garbage(std::size_t clauses) { garbage_ += clauses; }

  /// As `Solver::solve`, with `constraint` for its clause. There is no answer if `should_stop`, which is asked now and
  /// then, says so.
  std::optional<bool> solve(std::span<const Term> assumptions, std::span<const Term> constraint,
                            const std::function<bool()>& should_stop);

  bool in_domain(Term variable) const { return stamps_[variable.node()] >= stamp_; }
  bool is_true(Term literal) const { return values_[literal.code] > 0; }
  bool is_in_core(Term assumption) const;
  /// Roughly the memory accesses so far.
  std::int64_t ticks() const { return ticks_; }

 private:
  /// A clause is a place in `arena_`: its size, its glue (0 unless it was learnt), and its literals.
  using Clause = std::uint32_t;
  /// The node of `true_term` is free to switch the constraint on: it is assumed first, and never set for good.
  static constexpr Term constrained = true_term;
  static constexpr Clause no_clause = UINT32_MAX;
  static constexpr std::uint32_t kept_for_good = UINT32_MAX;

  struct Watch {
    Term blocker;
    Clause clause : 31;
    Clause is_binary : 1;
  };
  struct Variable {
    Clause reason = no_clause;
    int level = 0;
    int heap_position = -1;
    bool phase = false;
    bool is_defined = false;
    bool is_activation = false;
    bool is_seen = false;
    double activity = 0;
  };

  int level() const { return static_cast<int>(decisions_.size()); }
  std::span<Term> literals(Clause clause) { return {&arena_[clause + 2], arena_[clause].code}; }
  std::uint32_t& glue(Clause clause) { return arena_[clause + 1].code; }
  Clause store(std::span<const Term> literals, std::uint32_t glue);
  void watch(Clause clause);
  void assign(Term literal, Clause reason);
  void backtrack(int to_level);
  Clause propagate();

  void extend_domain(Term root, std::uint32_t stamp, std::vector<std::uint32_t>& free_variables);
  void choose_domain(std::span<const Term> assumptions, std::span<const Term> constraint);
  bool add_constraint(std::span<const Term> constraint);
  void drop_constraint();
  std::optional<bool> search(std::span<const Term> assumptions, const std::function<bool()>& should_stop);
  std::optional<Term> next_decision();

  void learn(Clause conflict);
  bool is_redundant(Term literal, int depth);
  void find_core(Term failed);
  void collect_garbage();

  void bump(std::uint32_t variable);
  void raise(std::uint32_t variable);
  std::uint32_t pop_most_active();

  std::vector<Term> arena_;
  std::vector<std::vector<Watch>> watches_;  ///< By the literal that is watched.
  std::vector<std::int8_t> values_;          ///< By literal.
  std::vector<Variable> variables_;
  std::vector<Term> trail_;
  std::vector<std::size_t> decisions_;  ///< Where each level starts on the trail.
  std::size_t propagated_ = 0;
  bool is_inconsistent_ = false;

  std::vector<boost::container::small_vector<std::uint32_t, 3>> dependencies_;
  std::vector<std::uint32_t> stamps_;  ///< By variable: the latest domain that it was in.
  std::uint32_t stamp_ = 1;
  bool domain_is_stale_ = true;
  std::vector<std::uint32_t> kept_free_;  ///< The kept variables that have to be decided.
  std::vector<std::uint32_t> free_;       ///< Those of the whole domain.
  std::size_t next_free_ = 0;

  std::vector<std::uint32_t> heap_;  ///< The variables that the conflicts of this query were about.
  std::vector<std::uint32_t> bumped_in_;
  std::uint32_t query_ = 0;
  double increment_ = 1;

  std::vector<Clause> temporary_;  ///< The constraint, and what was learnt from it.
  std::vector<Term> learnt_;
  std::vector<std::uint32_t> seen_;
  std::vector<Term> core_;
  std::size_t clauses_ = 0;
  std::size_t garbage_ = 0;
  std::size_t learnt_count_ = 0;
  std::size_t learnt_limit_ = 2000;
  std::int64_t ticks_ = 0;
};

}  // namespace orcheck::inline solver
