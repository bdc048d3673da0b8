#include "engine/certifier.hpp"

#include "base/errors.hpp"
#include "engine/case_split.hpp"
#include "engine/induction.hpp"
#include "engine/solvers.hpp"
#include "solver/walk.hpp"

namespace orcheck {

Certifier::Certifier(System system, std::span<const Term> conditions, Backend wanted, Pace& pace)
    : system_(std::move(system)),
      whole_(whole_of(system_)),
      start_(at_start(system_)),
      next_(one_step_on(system_, whole_)),
      pace_(pace) {
  for (Sort& sort : system_.sorts) sort.permutes_runs = false;
  std::vector<Term> asked(conditions.begin(), conditions.end());
  asked.push_back(whole_.possible);
  choice_ = word_level_solver(wanted, cone_of(system_, asked));
  if (choice_.theory == Theory::bit_vectors) choice_.theory = Theory::bits_without_models;
}

Solver& Certifier::solver() {
  if (!solver_) solver_ = make_solver(system_.terms, choice_, pace_);
  return *solver_;
}

void Certifier::expect_impossible(const std::vector<Term>& conditions, const char* otherwise) {
  if (std::ranges::find(conditions, never) == conditions.end() && solver().solve(conditions, {})) {
    throw InternalFault(std::string("a proof failed its re-check: ") + otherwise);
  }
}

bool Certifier::holds_case_by_case(std::size_t first_new, std::span<const Term> excluded) {
  if (key_input(system_) < 0) return false;
  const std::optional<std::vector<Term>> cases = CaseSplit(system_, whole_, lemmas_, pace_).cases(first_new, excluded);
  return cases && std::ranges::none_of(*cases, [this](Term failure) { return solver().solve({failure}); });
}

void Certifier::certify_invariant(const Terms& source, std::span<const Term> lemmas, std::span<const Term> excluded) {
  Terms& terms = system_.terms;
  Substitution import(source, terms);
  const std::size_t first_new = lemmas_.size();
  for (const Term lemma : lemmas) lemmas_.push_back(import(lemma));
  const Term invariant = terms.all(std::span(lemmas_).subspan(first_new));
  // That a sum stays the same is plain arithmetic, and hard for its circuits.
  Sweep(terms).from(invariant, [&](Term part) {
    if (terms[part].op == Node::Op::sum && terms[part].args.size() > 1) choice_.theory = Theory::integers;
  });

  // The lemmas that the solver already has hide no initial state: each of those meets them.
  expect_impossible({start_(system_.initially), !start_(invariant)}, "an initial state breaks its invariant");
  if (holds_case_by_case(first_new, excluded)) return;
  for (; lemmas_in_solver_ < lemmas_.size(); ++lemmas_in_solver_) solver().add(lemmas_[lemmas_in_solver_]);
  expect_impossible({whole_.possible, !next_(invariant)}, "a step breaks its invariant");
  expect_impossible({terms.any(excluded)}, "its invariant allows a counterexample");
}

void Certifier::certify_induction(const Target& target, int k) {
  Unroller base(system_, whole_, Unroller::From::initial_state, pace_);
  for (int steps = 0; steps < k; ++steps) {
    expect_impossible(base.reaching({target.condition}, steps), "the base case has a counterexample");
  }
  const std::vector<int> variables = cone_of(system_, {&target.condition, 1}).variables;
  Unroller step(system_, whole_, Unroller::From::any_state, pace_);
  expect_impossible(induction_step(system_, step, variables, target, k), "the induction step has a counterexample");
}

}  // namespace orcheck
