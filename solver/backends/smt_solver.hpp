#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/backends/smt_translation.hpp"
#include "solver/evaluator.hpp"

namespace orcheck::inline solver {

/// The part of a `Solver` that Z3 and cvc5 have in common. Beside what `SmtTranslation` needs, `Api` has:
///   Api(SolverChoice); void push(), pop(), one level deep
///   std::optional<bool> check(const std::vector<Expr>& assumptions, std::int64_t work_left, std::int64_t& work_done)
///   Int value(Expr), unsigned for a bit-vector; bool in_core(Expr)
/// `check` may come back without an answer at any time, and is then called again.
template <class Api>
class SmtSolver final : public Solver {
 public:
  SmtSolver(const Terms& terms, SolverChoice choice)
      : terms_(terms), api_(choice), translate_(terms, choice.theory, api_) {}

  void add_clause(std::span<const Term> literals) override {
    leave_scope();
    api_.require(disjunction(literals));
  }

  bool solve(std::span<const Term> assumptions, std::span<const Term> clause) override {
    leave_scope();
    if (last_clause_) api_.require(api_.apply(SmtOp::negation, {*std::exchange(last_clause_, std::nullopt)}));
    std::vector<Expr> assumed;
    for (const Term assumption : assumptions) assumed.push_back(name_of(assumption));
    if (!clause.empty()) assumed.push_back(last_clause_.emplace(name_for(disjunction(clause))));
    return check(assumed);
  }

  bool can_hold(Term condition) override {
    leave_scope();
    // The ranges of new variables are asserted on the way, and must outlive the scope.
    const Expr expr = translate_(condition);
    api_.push();
    is_in_scope_ = true;
    api_.require(expr);
    return check({});
  }

  Int value(Term variable) override {
    if (!translate_.has_seen(variable)) return default_value(terms_[variable]);
    const Int raw = api_.value(translate_(variable));
    const int width = terms_.is_bool(variable) ? 0 : translate_.width(variable);
    return width > 0 && raw.bit(width - 1) ? raw - Int::power_of_two(width) : raw;
  }

  bool needed(Term assumption) override { return api_.in_core(names_.at(assumption)); }

 private:
  using Expr = typename Api::Expr;

  /// As late as possible, since the values go with it.
  void leave_scope() {
    if (std::exchange(is_in_scope_, false)) api_.pop();
  }

  bool check(const std::vector<Expr>& assumed) {
    while (true) {
      this_task::checkpoint();
      if (work_left() <= 0) throw OutOfWork{};
      this_task::count_solver_call();
      std::int64_t work_done = 0;
      const std::optional<bool> answer = api_.check(assumed, work_left(), work_done);
      charge(work_done);
      if (answer) return *answer;
    }
  }

  Expr disjunction(std::span<const Term> literals) {
    if (literals.size() <= 1) return translate_(literals.empty() ? false_term : literals[0]);
    std::vector<Expr> parts;
    for (const Term literal : literals) parts.push_back(translate_(literal));
    return api_.apply(SmtOp::disjunction, parts);
  }

  /// Only a plain name can be assumed and found again in a core.
  Expr name_for(const Expr& condition) {
    Expr name = api_.fresh_bool();
    api_.require(api_.apply(SmtOp::disjunction, {api_.apply(SmtOp::negation, {name}), condition}));
    return name;
  }

  Expr name_of(Term assumption) {
    if (!names_.contains(assumption)) names_.emplace(assumption, name_for(translate_(assumption)));
    return names_.at(assumption);
  }

  const Terms& terms_;
  Api api_;
  SmtTranslation<Api> translate_;
  boost::unordered_flat_map<Term, Expr> names_;
  std::optional<Expr> last_clause_;
  bool is_in_scope_ = false;
};

template <class Api>
std::unique_ptr<Solver> make_smt_solver(const Terms& terms, SolverChoice choice) {
  return std::make_unique<SmtSolver<Api>>(terms, choice);
}

}  // namespace orcheck::inline solver
