// A layered solver (Bruttomesso and others, 2007), for a formula that is mostly finite. Its *skeleton* has a free
// variable for each finite term that is made from an integer without bounds, so it has more solutions.
//
// 1. If a SAT solver refutes the skeleton, that is the answer.
// 2. Otherwise its values are put into the formula, and a solution of the little that is left is the answer.
// 3. Otherwise Z3 or cvc5 gets the whole question.
#include <map>

#include "solver/backends/backends.hpp"
#include "solver/evaluator.hpp"
#include "solver/substitution.hpp"
#include "solver/walk.hpp"

namespace orcheck::inline solver {
namespace {

/// Once the whole question has been needed this much more often than not, the first two layers only cost time.
constexpr int most_misses = 30;

class LayeredSolver final : public Solver {
 public:
  LayeredSolver(const Terms& terms, SolverChoice choice)
      : terms_(terms),
        word_level_{choice.backend, Theory::integers},
        on_skeleton_(make_solver(skeleton_, {choice.skeleton})) {}

  void add_clause(std::span<const Term> literals) override { add_clause_under(true_term, literals); }

  void add_clause_under(Term activation, std::span<const Term> literals) override {
    std::vector<Term> clause(literals.begin(), literals.end());
    clause.push_back(!activation);
    unsent_.push_back(clause);
    if (misses_ > most_misses) return;
    const std::vector<Term> images = abstracted(literals);
    if (activation == true_term) {
      on_skeleton_->add_clause(images);
    } else {
      on_skeleton_->add_clause_under(abstracted(activation), images);
    }
    if (std::ranges::any_of(literals, [this](Term literal) { return !parts_[literal.node()].is_exact; }))
      inexact_.emplace(activation, std::move(clause));
  }

  void retire(Term activation) override {
    unsent_.push_back({!activation});
    inexact_.erase(activation);
    on_skeleton_->retire(abstracted(activation));
  }

  bool solve(std::span<const Term> assumptions, std::span<const Term> clause) override {
    if (misses_ <= most_misses) {
      const std::vector<Term> assumed = abstracted(assumptions);
      const std::vector<Term> one_of = abstracted(clause);
      const bool may_hold = ask(*on_skeleton_, [&] { return on_skeleton_->solve(assumed, one_of); });
      is_whole_ = may_hold && !completes(assumptions, clause);
      misses_ += is_whole_ ? 1 : -1;
      if (!is_whole_) return may_hold;
    }
    if (!on_whole_) on_whole_ = make_solver(terms_, word_level_);
    for (const std::vector<Term>& fact : std::exchange(unsent_, {})) on_whole_->add_clause(fact);
    return ask(*on_whole_, [&] { return on_whole_->solve(assumptions, clause); });
  }

  Int value(Term variable) override {
    if (is_whole_) return on_whole_->value(variable);
    if (is_in_skeleton(variable)) return on_skeleton_->value(abstracted(variable));
    const auto open = open_variables_.find(variable);
    return open == open_variables_.end() ? default_value(terms_[variable]) : rest_values_(open->second);
  }

  bool needed(Term assumption) override {
    return is_whole_ ? on_whole_->needed(assumption) : on_skeleton_->needed(abstracted(assumption));
  }

 private:
  struct Part {
    std::optional<Term> image;
    bool is_exact = true;
  };

  template <class Question>
  bool ask(Solver& solver, Question question) {
    const std::int64_t before = solver.work();
    solver.allow(std::min(work_left(), INT64_MAX - before));
    try {
      const bool answer = question();
      charge(solver.work() - before);
      return answer;
    } catch (const OutOfWork&) {
      charge(solver.work() - before);
      throw;
    }
  }

  bool is_in_skeleton(Term term) const { return term.node() < parts_.size() && parts_[term.node()].image; }

  std::vector<Term> abstracted(std::span<const Term> conditions) {
    std::vector<Term> images;
    for (const Term condition : conditions) images.push_back(abstracted(condition));
    return images;
  }

  Term abstracted(Term root) {
    parts_.resize(terms_.size());
    const auto image = [this](Term term) { return parts_[term.node()].image.value().negated_if(term.negated()); };
    const auto is_done = [this](Term term) {
      const Node& node = terms_[term];
      if (!is_in_skeleton(term) &&
          std::ranges::any_of(node.args, [this](Term arg) { return !terms_.range(arg).is_finite(); })) {
        parts_[term.node()] = {node.is_bool ? skeleton_.fresh_bool() : skeleton_.fresh_int(node.range), false};
        below_.from(term, [this](Term part) { note_variable(part); });
      }
      return is_in_skeleton(term);
    };
    walk(terms_, root, is_done, [&](Term term) {
      std::vector<Term> args;
      Part& part = parts_[term.node()];
      for (const Term arg : terms_[term].args) {
        args.push_back(image(arg));
        part.is_exact = part.is_exact && parts_[arg.node()].is_exact;
      }
      part.image = skeleton_.rebuild(terms_[term], args);
      note_variable(term);
    });
    return image(root);
  }

  void note_variable(Term term) {
    if (terms_[term].op == Node::Op::variable && !open_variables_.contains(term))
      open_variables_.emplace(term, rest_.rebuild(terms_[term], {}));
  }

  /// Whether the skeleton's values are part of a solution.
  bool completes(std::span<const Term> assumptions, std::span<const Term> clause) {
    Substitution fixed(terms_, rest_);
    for (const auto& [variable, open] : open_variables_)
      fixed.bind(variable, is_in_skeleton(variable)
                               ? rest_.constant_like(open, on_skeleton_->value(abstracted(variable)))
                               : open);
    std::vector<Term> left;
    const auto require_one = [&](std::span<const Term> literals) {
      std::vector<Term> images;
      for (const Term literal : literals) images.push_back(fixed(literal));
      left.push_back(rest_.any(images));
    };
    for (const Term assumption : assumptions) {
      if (!parts_[assumption.node()].is_exact) left.push_back(fixed(assumption));
    }
    if (!clause.empty()) require_one(clause);
    for (const auto& [activation, fact] : inexact_) require_one(fact);
    charge(std::ssize(open_variables_) / 16);

    const Term rest = rest_.all(left);
    if (rest == false_term) return false;
    if (rest_values_.holds(rest)) return true;
    if (!on_rest_) on_rest_ = make_solver(rest_, word_level_);
    if (!ask(*on_rest_, [&] { return on_rest_->can_hold(rest); })) return false;
    for (const Term variable : variables_in(rest_, rest)) rest_values_.set(variable, on_rest_->value(variable));
    return true;
  }

  const Terms& terms_;
  SolverChoice word_level_;

  Terms skeleton_;
  std::vector<Part> parts_;  ///< By node.
  Sweep below_{terms_};
  std::unique_ptr<Solver> on_skeleton_;

  Terms rest_;
  std::map<Term, Term>
      open_variables_;  ///< Each variable so far, and what it is in `rest_` unless the skeleton has it.
  std::multimap<Term, std::vector<Term>> inexact_;  ///< The facts that the skeleton weakens, by their activation.
  Evaluator rest_values_{rest_};
  std::unique_ptr<Solver> on_rest_;

  std::vector<std::vector<Term>> unsent_;
  std::unique_ptr<Solver> on_whole_;
  bool is_whole_ = false;  ///< Whether the latest answer is that solver's.
  int misses_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_layered_solver(const Terms& terms, SolverChoice choice) {
  return std::make_unique<LayeredSolver>(terms, choice);
}

}  // namespace orcheck::inline solver
